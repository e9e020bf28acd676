"""Cuts a document into passages that make sense alone and fit the models whole."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from app.knowledge.document import Document, Passage, Sentence, parents, readable
from app.knowledge.markdown import CELL_SEPARATOR, Block, Page, with_row_text
from app.locales import ENGLISH, Language

TokenCounter = Callable[[str], int]


@dataclass(frozen=True)
class Chunker:
    count_tokens: TokenCounter
    # For the whole passage, title and headings included.
    max_tokens: int

    def passages(self, document: Document, language: Language = ENGLISH) -> list[Passage]:
        passages, title = [], self._with_keywords(document)
        read = Page(document.body, document.syntax, language).blocks()
        blocks = _numbered(_join_lead_ins(_with_links(read, document)))
        for number, (path, members) in enumerate(groupby(blocks, lambda block: block.headings)):
            headings = [h for h in path if h.casefold() != document.title.casefold()]
            context = self._context(title, headings)
            room = self.max_tokens - self.count_tokens(f"{context}: ")
            section = headings[-1] if headings else document.title
            passages += [
                Passage(document, section, block.kind, run, context, number, language)
                for block in members
                for run in self._runs(block, room)
            ]
        return passages

    def _with_keywords(self, document: Document) -> str:
        if not document.keywords:
            return document.title
        return f"{document.title} ({next(self._pieces(', '.join(document.keywords), self.max_tokens // 8))})"

    def _context(self, title: str, headings: Sequence[str]) -> str:
        room = self.max_tokens // 3
        context = " > ".join([title, *headings])
        if self.count_tokens(context) <= room:
            return context
        names = [title, *headings[-1:]]
        return " > ".join(next(self._pieces(name, room // len(names))) for name in names)

    def _runs(self, block: Block, room: int) -> Iterator[tuple[Sentence, ...]]:
        if self.count_tokens(readable(block.sentences)) <= room:
            yield block.sentences
        elif block.kind == "row":
            *lead_in, row = block.sentences
            repeated = self._repeated(lead_in, room // 3)
            for part in self._split_row(row.text, room - self.count_tokens(readable(repeated))):
                yield (*repeated, with_row_text(row, part))
        else:
            yield from self._pack(block.sentences, room)

    def _pack(self, sentences: Sequence[Sentence], room: int) -> Iterator[tuple[Sentence, ...]]:
        """Fill passages in order, repeating at the top of each whatever its first sentence stands under."""
        run: list[Sentence] = []
        for position, sentence in enumerate(sentences):
            if run and self.count_tokens(readable([*run, sentence])) <= room:
                run.append(sentence)
                continue
            repeated = self._repeated([sentences[n] for n in parents(sentences, position)], room // 2)
            limit = room - self.count_tokens(readable([*repeated, replace(sentence, text="")])) - 1
            for index, text in enumerate(self._pieces(sentence.text, limit)):
                if run:
                    yield tuple(run)
                run = [
                    *repeated,
                    replace(with_row_text(sentence, text), marker="" if index else sentence.marker),
                ]
        yield tuple(run)

    def _repeated(self, sentences: Sequence[Sentence], room: int) -> list[Sentence]:
        """Copies that fit the room, less two tokens each for a marker. The outermost go first."""
        kept = sentences[-max(1, room // 4) :]
        return [replace(s, text=next(self._pieces(s.text, room // len(kept) - 2)), span=None) for s in kept]

    def _split_row(self, row: str, room: int) -> Iterator[str]:
        """Each part of a wide row starts with the first cell, which says what the row is about."""
        key = next(self._pieces(row.split(CELL_SEPARATOR)[0], room // 3))
        limit = room - self.count_tokens(key + CELL_SEPARATOR)
        part = key
        for cell in row.removeprefix(key).removeprefix(CELL_SEPARATOR).split(CELL_SEPARATOR):
            for piece in self._pieces(cell.strip(), limit):
                if self.count_tokens(part + CELL_SEPARATOR + piece) > room:
                    yield part
                    part = key
                part += CELL_SEPARATOR + piece
        yield part

    def _pieces(self, text: str, limit: int) -> Iterator[str]:
        """The text itself or, when it is too long, parts of it broken between words."""
        tokens = self.count_tokens(text)
        if tokens <= limit or len(text) <= 1:
            yield text
            return
        width = max(1, int(0.9 * len(text) * limit / tokens))
        for part in textwrap.wrap(text, width, break_on_hyphens=False):
            yield from self._pieces(part, limit)


def _with_links(blocks: Iterable[Block], document: Document) -> Iterator[Block]:
    addresses = dict(document.link_addresses)

    def linked(sentence: Sentence) -> Sentence:
        own = document.links_within(sentence.span) if sentence.span else []
        written = [(text, addresses.get(url, url)) for text, url in sentence.links]
        links = [*own, *(link for link in written if link[0] not in dict(own))]
        return replace(sentence, links=tuple(dict.fromkeys(links))) if links else sentence

    return (replace(block, sentences=tuple(map(linked, block.sentences))) for block in blocks)


def _numbered(blocks: Iterable[Block]) -> Iterator[Block]:
    """The rows of one table share a number."""
    number = 0
    for block in blocks:
        number += block.kind != "row" or block.opens_table
        yield replace(block, sentences=tuple(replace(s, block=number) for s in block.sentences))


def _join_lead_ins(blocks: Iterable[Block]) -> list[Block]:
    """A list belongs with the sentence before it, as does whatever a colon or a question announces."""
    joined: list[Block] = []
    for block in blocks:
        before = joined[-1] if joined and joined[-1].headings == block.headings else None
        announced = before is not None and before.sentences[-1].text.endswith((":", "?"))
        if before and before.kind == block.kind == "row":
            # A table's lead-in holds for every row of it.
            same_table = [s for s in before.sentences if s.is_lead_in and not block.opens_table]
            joined.append(replace(block, sentences=(*same_table, *block.sentences)))
        elif before and before.kind == "paragraph" and (announced or block.kind == "list"):
            *earlier, last = joined.pop().sentences
            lead_in = replace(last, is_lead_in=block.kind != "paragraph")
            if block.kind == "row":
                joined += [replace(before, sentences=tuple(earlier))] if earlier else []
                earlier, lead_in = [], replace(lead_in, span=None)
            joined.append(replace(block, sentences=(*earlier, lead_in, *block.sentences)))
        else:
            joined.append(block)
    return joined
