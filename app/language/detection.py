"""Which language a message is in.

Detectors built on letter statistics misjudge short, misspelt messages, so this one weighs whole words.
"""

import re
from collections.abc import Container, Sequence

from wordfreq import zipf_frequency

from app.language.words import WORD
from app.locales import LANGUAGES, Language

# Languages that share words with ours. The rest show themselves by sharing almost none.
_NEIGHBOURS = ("fr", "de", "it", "pt", "ca", "nl", "ro", "sv", "nb", "pl", "tr", "id", "hu", "cs", "fi")
# All on the Zipf scale, where one point is ten times as frequent.
_UNKNOWN = 2.0
_FAMILIAR = 2.5
_LEAD_TO_SWITCH = 1.0
_LEAD_TO_BE_FOREIGN = 2.0
_EVERYDAY = 3.7
_CODE = re.compile(r"\b[A-Za-z]{1,4}-?\d\w*")


def detect_language(text: str, usual: Language, names: Container[str] = ()) -> Language | None:
    """One of ours; `usual` when the words do not say; None for any other language."""
    words = _telling_words(text)
    ours = _likeliest(text, usual)
    strange = [word for word in words if word not in names and zipf_frequency(word, ours) < _FAMILIAR]
    if sum(not _is_latin(word) for word in strange) > len(words) / 3:
        return None
    if len(words) > 2 and len(strange) > 0.7 * len(words):
        return None
    lead = max(_weight(words, code) for code in _NEIGHBOURS if code not in LANGUAGES) - _weight(
        words, ours, "best"
    )
    # A few everyday words can pass for another language by chance: "hi hi", "po box ok".
    everyday = len(words) < 4 and all(zipf_frequency(word, ours) >= _EVERYDAY for word in words)
    return None if len(words) > 1 and lead > _LEAD_TO_BE_FOREIGN and not everyday else ours


def _likeliest(text: str, usual: Language) -> Language:
    words = _telling_words(text, enough=1)
    # A lone capitalised word is as likely to be a place.
    needed = _LEAD_TO_SWITCH * (2 if len(words) == 1 and text.strip("¿¡").istitle() else 1)
    return max(LANGUAGES, key=lambda code: _weight(words, code) + needed * (code == usual))


def _telling_words(text: str, enough: int = 3) -> list[str]:
    """Names of people and places say nothing of the language around them, nor do the letters of codes."""
    words = [
        word
        for word in WORD.findall(_CODE.sub(" ", text))
        if len(word) > 1 or not word.isascii() or word in "aeioyI"
    ]
    common = [word for position, word in enumerate(words) if not (position and word.istitle())]
    return [word.lower() for word in (common if len(common) >= enough else words)]


def _weight(words: Sequence[str], language: str, wordlist: str = "small") -> float:
    """A full list takes 50 MB, so it is read only for a language that somebody writes in."""
    return float(sum(zipf_frequency(word, language, wordlist, minimum=_UNKNOWN) for word in words))


def _is_latin(word: str) -> bool:
    return max(word) < "ɐ"
