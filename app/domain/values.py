"""Ids, moments and digests, as they are stored."""

import hashlib
import secrets
from datetime import UTC, datetime


def new_id() -> str:
    return secrets.token_hex(16)


def now() -> datetime:
    return datetime.now(UTC)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
