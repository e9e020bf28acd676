"""Small things about words that several readers need."""

import re
import unicodedata

from wordfreq import zipf_frequency

from app import thresholds
from app.locales import ENGLISH, LANGUAGES, Language

WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")


def without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def word_use(word: str, language: Language | None = None) -> float:
    """How common it is in English or this language, on the Zipf scale, where a point is a factor of ten.

    With none given, in any of ours, by their short lists. A full list takes 50 MB.
    """
    others = (
        [zipf_frequency(word, language)]
        if language
        else [zipf_frequency(word, one, "small") for one in LANGUAGES]
    )
    return float(max(zipf_frequency(word, ENGLISH), *others))


def telling_stems(text: str, language: Language = ENGLISH) -> set[str]:
    """Of the words that carry its subject and not its grammar."""
    words = WORD.findall(text.lower())
    return {word[:5].rstrip("s") for word in words if zipf_frequency(word, language) < thresholds.TELLING}


def tidy(message: str) -> str:
    """One spelling for look-alike characters, and no invisible ones."""
    text = unicodedata.normalize("NFKC", message).replace("’", "'")
    return " ".join("".join(c for c in text if unicodedata.category(c) != "Cf").split())


def for_model(message: str) -> str:
    """Drop the case and sentence punctuation that customers use at random, so that it cannot sway a model."""
    # A possessive would otherwise become part of a product code: AB-20's is not the AB-20S.
    text = re.sub(r"(?<=\d)'s\b|'", "", message.lower())
    return " ".join(re.sub(r"[¿¡?!…]|[.,;:]+(?=\s|$)", " ", text).split())
