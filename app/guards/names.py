"""Finds people's names, with a tagger that reads capitals, in text from people who often type none."""

import re
from collections.abc import Container, Iterator
from typing import Protocol

from wordfreq import zipf_frequency

from app.guards.details import Detail, Kind
from app.language.words import word_use
from app.locales import ENGLISH, Language, cue

_WORD = re.compile(r"[^\W\d_]+(?:[-'][^\W\d_]{2,})*")
_ANNOUNCES = re.compile(rf"\b{cue('announces_a_name')} $", re.I)
_LEADS_TO_A_PLACE = re.compile(rf"(?:\b{cue('before_a_place')}|\d,?) $", re.I)
_INSIDE_A_NAME = re.compile(r" (?:(?:[A-Za-z]\.?|de|del|la|da|dos|di|van|von|der|den|al|bin) ){0,2}")
# On the Zipf scale, where one point is ten times as frequent.
_EVERYDAY = 5.3
_COMMON = 4.0
_FOREIGN_LEAD = 1.7


class Tagger(Protocol):
    def people(self, text: str) -> list[tuple[int, int]]:
        """The spans that name a person."""
        ...

    def is_proper_noun(self, word: str) -> bool: ...


def find_names(text: str, tagger: Tagger, shop_words: Container[str], language: Language) -> Iterator[Detail]:
    """A name made only of words that the shop's documents use is a product or a place, unless announced."""
    words = list(_WORD.finditer(text))
    announced = {w.start() for w in words if is_announced(text, w.start())}
    announced = {
        w.start()
        for w in words
        if w.start() in announced and (w[0].istitle() or word_use(w[0], language) < _EVERYDAY)
    }
    runs = _runs(text, words, announced, tagger, shop_words, language)
    unknown = [run for run in runs if any(word[0].lower() not in shop_words for word in run)]
    people = tagger.people(_with_capitals(text, runs)) if unknown else []
    for run in runs:
        starts = [n for n, word in enumerate(run) if word.start() in announced]
        if run in unknown:
            starts += [n for n, w in enumerate(run) if any(a < w.end() and w.start() < b for a, b in people)]
            starts += [0] if not starts and _is_first_name(text, run, tagger) else []
        if starts:
            # What follows a first name is the surname, whatever the tagger made of it.
            yield Detail(Kind.NAME, run[min(starts)].start(), run[-1].end())


def is_announced(text: str, position: int) -> bool:
    return bool(_ANNOUNCES.search(text, max(0, position - 30), position))


def _is_first_name(text: str, run: list[re.Match[str]], tagger: Tagger) -> bool:
    """A lone name gives the tagger little to go on, so it is asked again, in a sentence about a person."""
    (word, *others) = run
    may_be_a_place = _LEADS_TO_A_PLACE.search(text, max(0, word.start() - 8), word.start())
    if others or may_be_a_place or not (word[0].istitle() and tagger.is_proper_noun(word[0])):
        return False
    return bool(tagger.people(f"{word[0]} said so."))


def _runs(
    text: str,
    words: list[re.Match[str]],
    announced: set[int],
    tagger: Tagger,
    shop_words: Container[str],
    language: Language,
) -> list[list[re.Match[str]]]:
    """Stretches of words that could each be part of a name."""
    runs: list[list[re.Match[str]]] = []
    for word, following in zip(words, [*words[1:], None], strict=False):
        written, after = word[0], following[0] if following and following.start() == word.end() + 1 else ""
        continues = bool(runs and _INSIDE_A_NAME.fullmatch(text, runs[-1][-1].end(), word.start()))
        opens_sentence = re.search(r"(?:^|[.?!¿¡:]\s*)$", text[max(0, word.start() - 4) : word.start()])
        if word.start() in announced:
            could_be = True
        elif written.islower() or written.isupper():
            is_surname = continues and not runs[-1][-1][0].istitle() and word_use(written, language) < _COMMON
            is_the_shops = written.lower() in shop_words or (written + after).lower() in shop_words
            could_be = not is_the_shops and (is_surname or _reads_as_a_name(written, tagger, language))
        elif opens_sentence and not continues:
            is_rare = word_use(written, language) < _COMMON and not _is_foreign_word(written, language)
            starts_a_name = after.istitle() and not _is_foreign_word(written, language)
            could_be = is_rare or _reads_as_a_name(written, tagger, language) or starts_a_name
        else:
            could_be = written[0].isupper()
        if could_be and len(written) > 1:
            runs[-1:] = [[*runs[-1], word]] if continues else [*runs[-1:], [word]]
    return runs


def _reads_as_a_name(word: str, tagger: Tagger, language: Language) -> bool:
    return tagger.is_proper_noun(word) and not _is_foreign_word(word, language)


def _is_foreign_word(word: str, language: Language) -> bool:
    """The tagger learnt English, and takes other languages' words for names. Real names occur in all."""
    return bool(word_use(word, language) - zipf_frequency(word, ENGLISH, minimum=1) > _FOREIGN_LEAD)


def _with_capitals(text: str, runs: list[list[re.Match[str]]]) -> str:
    """Letter by letter, because a few letters change length with their case."""
    letters = [c.lower()[0] for c in text] if text.isupper() else list(text)
    for word in (word for run in runs for word in run):
        if word[0].isupper():
            letters[word.start() : word.end()] = [c.lower()[0] for c in word[0]]
        letters[word.start()] = letters[word.start()].upper()[0]
    return "".join(letters)
