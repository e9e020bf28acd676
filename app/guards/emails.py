"""Which email addresses may be written to."""

from email_validator import validate_email


def check_email(address: str) -> str:
    """The address in its usual form, or ValueError with the cause."""
    normalized = validate_email(address.strip(), check_deliverability=False).normalized
    # Mail software decodes =?utf-8?q?...?= into other characters, and so into other addresses.
    if "=?" in normalized:
        raise ValueError("an email address cannot hold =?")
    return normalized
