"""What a cased tokenizer's vocabulary says of a word. Customers' own capitals say little."""

from typing import Any


def known_only_with_a_capital(word: str, tokenizer: Any) -> bool:
    lower, capitalised = (tokenizer.tokenize(form) for form in (word.lower(), word.title()))
    return len(capitalised) == 1 < len(lower)
