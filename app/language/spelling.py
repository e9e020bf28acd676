"""Mends typos, leaning towards the words that the shop's documents use."""

import re
from collections.abc import Iterable

import Stemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA
from wordfreq import top_n_list, zipf_frequency

from app.language.words import WORD, without_accents

# All on the Zipf scale, where one point is ten times as frequent.
_SURELY_A_WORD = 2.9
_IN_USE, _COMMON_STEM = 2.0, 4.0
_CEILING = 5.5
_COMMON_SLIP = 1.8
_RARE_SLIP = 4.0
_IN_THE_DOCUMENTS = 1.2
_FLOOR_IN_THE_DOCUMENTS = 3.0

_COMMON_WORDS = 12_000
_LETTERS_FOR_TWO_EDITS = 9
_HYPHENATED = re.compile(r"\b[^\W\d_]+-[^\W\d_]+")
_WHOLE_WORD = re.compile(rf"(?<![\w@./-]){WORD.pattern}(?![\w@/-]|\.\w)")


class Vocabulary:
    def __init__(self, texts: Iterable[str], language: str) -> None:
        self._language = language
        written = " ".join(texts).lower()
        self._own = set(WORD.findall(written))
        self._hyphenated: dict[str, str] = {
            word.replace("-", ""): word for word in _HYPHENATED.findall(written)
        }
        self._candidates: dict[str, list[str]] = {}

    def __contains__(self, word: object) -> bool:
        return word in self._own

    def correct(self, message: str, language: str) -> str:
        return _WHOLE_WORD.sub(lambda match: self._correct_word(match[0], language), message)

    def _correct_word(self, typed: str, language: str) -> str:
        word = typed.lower()
        frequency = zipf_frequency(word, language)
        if len(word) < 4 or "'" in word or word in self._own or frequency >= _SURELY_A_WORD:
            return typed
        if word in self._hyphenated:
            return self._hyphenated[word]
        if frequency >= _IN_USE and _is_inflected(word, language):
            return typed
        near = process.extract(word, self._words(language), scorer=OSA.distance, score_cutoff=2, limit=None)
        scored = [
            (self._likelihood(other, language) - _cost(word, other, edits), other)
            for other, edits, _ in near
            if edits == 1 or (edits and _allows_two_edits(word, other))
        ]
        score, best = max(scored, default=(0.0, word))
        return best if score > frequency else typed

    def _likelihood(self, word: str, language: str) -> float:
        frequency = min(zipf_frequency(word, language), _CEILING)
        return max(frequency, _FLOOR_IN_THE_DOCUMENTS) + _IN_THE_DOCUMENTS if word in self._own else frequency

    def _words(self, language: str) -> list[str]:
        if language not in self._candidates:
            common = (word for word in top_n_list(language, _COMMON_WORDS) if word.isalpha())
            self._candidates[language] = sorted(self._own.union(common))
        return self._candidates[language]


def _is_inflected(word: str, language: str) -> bool:
    """A rare form of a common word, as "canned" is, is no typo."""
    stem = Stemmer.Stemmer(language).stemWord(word)
    return len(word) - len(stem) > 1 and bool(zipf_frequency(stem, language) >= _COMMON_STEM)


def _allows_two_edits(typed: str, meant: str) -> bool:
    has_exchanged_vowels = sorted(typed) == sorted(meant) and _consonants(typed) == _consonants(meant)
    return has_exchanged_vowels or len(typed) >= _LETTERS_FOR_TWO_EDITS


def _cost(typed: str, meant: str, edits: int) -> float:
    """How unlikely a typo is. People drop, swap and double letters, and seldom get the first one wrong."""
    if without_accents(meant) == typed:
        return 0.0
    common = len(meant) > len(typed) or set(meant) == set(typed) or _consonants(meant) == _consonants(typed)
    return edits * (_COMMON_SLIP if common else _RARE_SLIP) + _COMMON_SLIP * (typed[0] != meant[0])


def _consonants(word: str) -> str:
    return re.sub("[aeiou]", "_", word)
