"""Finds a model's quotes in the sections that it was sent."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from app.answering.excerpts import Excerpt
from app.answering.units import POINTS_BACK, is_an_exception
from app.knowledge.document import Sentence, parents, readable
from app.language.words import tidy

_OMISSION = re.compile(r"\.\.\.|…")
_LINK_TARGET = re.compile(r"\]\([^()\s]+\)")

# Each word of a section, with the sentence that it belongs to. Headings and column names have none.
_Words = list[tuple[str, Sentence | None]]


@dataclass(frozen=True)
class Quote:
    source: Excerpt
    # Whole, so that a quote cannot be cut to say the opposite. Empty for a heading.
    sentences: tuple[Sentence, ...]


class QuoteFinder:
    """Letter case, punctuation and markup do not count, since it is the document's own text that is used."""

    def __init__(self, sources: Sequence[Excerpt]) -> None:
        self.sources = sources

    def find(self, quote: str, claim: str) -> list[Quote] | None:
        """Each part of it, or None if one is not there. Of several places, the one most like the claim."""
        said, found = set(_words(claim)), []
        for part in _parts(quote):
            if not (places := list(self._places(part))):
                return None
            found.append(max(places, key=lambda place: len(said.intersection(_words(cited_text([place]))))))
        return found or None

    def _places(self, wanted: list[str]) -> Iterator[Quote]:
        for source, words in self._readings:
            for start, (first, _) in enumerate(words):
                if first == wanted[0] and [word for word, _ in words[start : start + len(wanted)]] == wanted:
                    owners = (owner for _, owner in words[start : start + len(wanted)])
                    yield Quote(source, tuple(dict.fromkeys(filter(None, owners))))

    @cached_property
    def _readings(self) -> list[tuple[Excerpt, _Words]]:
        return [
            (source, [(word, owner) for text, owner in reading(source) for word in _words(text)])
            for source in self.sources
            for reading in (_as_laid_out, _as_sentences)
        ]


def stands_in(quote: str, text: str) -> bool:
    return all(f" {' '.join(part)} " in f" {' '.join(_words(text))} " for part in _parts(quote))


def merged(quotes: Sequence[Quote]) -> list[Excerpt]:
    """One for each section, with what its quoted sentences need to be understood."""
    wanted: dict[Excerpt, set[Sentence]] = {}
    for quote in quotes:
        wanted.setdefault(quote.source, set()).update(
            *(_with_context(quote.source, s) for s in quote.sentences)
        )
    return [
        Excerpt(source.passage, tuple(filter(kept.__contains__, source.sentences)) or source.sentences[:1])
        for source, kept in wanted.items()
    ]


def exceptions_to(quotes: Sequence[Quote]) -> list[Quote]:
    """Those that stand right after a quoted sentence, and are not quoted themselves."""
    quoted = {sentence for quote in quotes for sentence in quote.sentences}
    return [
        Quote(source, (after,))
        for source in dict.fromkeys(quote.source for quote in quotes)
        for before, after in pairwise(source.sentences)
        if before in quoted and after not in quoted and is_an_exception(after)
    ]


def cited_text(quotes: Sequence[Quote]) -> str:
    return "\n".join(f"{one.passage.context}: {readable(one.sentences)}" for one in merged(quotes))


def _with_context(source: Excerpt, sentence: Sentence) -> list[Sentence]:
    sentences, position = source.sentences, source.sentences.index(sentence)
    before = [position - 1] if position and POINTS_BACK.match(sentence.text) else []
    return [
        sentences[n] for n in (*parents(sentences, position), *before) if sentences[n].block == sentence.block
    ] + [sentence]


def _as_laid_out(source: Excerpt) -> Iterator[tuple[str, Sentence | None]]:
    yield source.passage.context, None
    for before, one in zip((None, *source.sentences), source.sentences, strict=False):
        if one.cells and not (before and before.cells and before.block == one.block):
            yield " ".join(name for name, _ in one.cells), None
        yield " ".join(value for _, value in one.cells) or f"{one.marker} {one.text}", one


def _as_sentences(source: Excerpt) -> Iterator[tuple[str, Sentence | None]]:
    """With each cell under its column's name, and no list numbers."""
    return ((sentence.text, sentence) for sentence in source.sentences)


def _parts(quote: str) -> Iterator[list[str]]:
    return filter(None, map(_words, _OMISSION.split(_LINK_TARGET.sub("", html.unescape(quote)))))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", tidy(text).lower())
