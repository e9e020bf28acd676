"""Small things about words that several readers need."""

import re
import unicodedata

from wordfreq import zipf_frequency

from app.locales import LANGUAGES

WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")


def without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def word_use(word: str) -> float:
    """How common it is in any of our languages, on the Zipf scale, where a point is a factor of ten."""
    return float(max(zipf_frequency(word, language) for language in LANGUAGES))


def tidy(message: str) -> str:
    """One spelling for look-alike characters, and no invisible ones."""
    text = unicodedata.normalize("NFKC", message).replace("’", "'")
    return " ".join("".join(c for c in text if unicodedata.category(c) != "Cf").split())


def for_model(message: str) -> str:
    """Drop the case and sentence punctuation that customers use at random, so that it cannot sway a model."""
    # A possessive would otherwise become part of a product code: AB-20's is not the AB-20S.
    text = re.sub(r"(?<=\d)'s\b|'", "", message.lower())
    return " ".join(re.sub(r"[¿¡?!…]|[.,;:]+(?=\s|$)", " ", text).split())
