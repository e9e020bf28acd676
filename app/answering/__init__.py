"""From passages to the words of an answer."""
