"""Cuts a document into passages that make sense alone and fit the models whole."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from app.knowledge.document import Document, Passage, Sentence, readable
from app.knowledge.markdown import CELL_SEPARATOR, Block, read_blocks

TokenCounter = Callable[[str], int]


@dataclass(frozen=True)
class Chunker:
    count_tokens: TokenCounter
    # For the whole passage, title and headings included.
    max_tokens: int

    def passages(self, document: Document) -> list[Passage]:
        passages = []
        for block in self._join_lead_ins(read_blocks(document.body)):
            headings = [h for h in block.headings if h.casefold() != document.title.casefold()]
            context = self._context(document.title, headings)
            room = self.max_tokens - self.count_tokens(f"{context}: ")
            section = headings[-1] if headings else document.title
            passages += [
                Passage(document, section, block.kind, run, context) for run in self._runs(block, room)
            ]
        return passages

    def _context(self, title: str, headings: Sequence[str]) -> str:
        room = self.max_tokens // 3
        context = " > ".join([title, *headings])
        if self.count_tokens(context) <= room:
            return context
        names = [title, *headings[-1:]]
        return " > ".join(next(self._pieces(name, room // len(names))) for name in names)

    def _join_lead_ins(self, blocks: Sequence[Block]) -> list[Block]:
        """A list belongs with the sentence before it, as does anything announced by a colon."""
        joined: list[Block] = []
        for block in blocks:
            before = joined[-1] if joined else None
            if not (before and before.kind == "paragraph" and before.headings == block.headings):
                joined.append(block)
                continue
            *earlier, last = before.sentences
            if block.kind == "list" or (block.kind == "paragraph" and last.text.endswith(":")):
                lead_in = replace(last, is_lead_in=block.kind == "list")
                joined[-1] = replace(block, sentences=(*earlier, lead_in, *block.sentences))
            else:
                joined.append(block)
        return joined

    def _runs(self, block: Block, room: int) -> Iterator[tuple[Sentence, ...]]:
        if self.count_tokens(readable(block.sentences)) <= room:
            yield block.sentences
        elif block.kind == "row":
            yield from self._split_row(block.sentences[0], room)
        else:
            yield from self._pack(block.sentences, room)

    def _pack(self, sentences: Sequence[Sentence], room: int) -> Iterator[tuple[Sentence, ...]]:
        """Fill passages in order, repeating a list's lead-in at the top of each."""
        run: list[Sentence] = []
        repeated: list[Sentence] = []
        for sentence in sentences:
            # Four tokens are kept back for an item's number.
            limit = room - self.count_tokens(readable(repeated)) - 4
            for index, text in enumerate(self._pieces(sentence.text, limit)):
                piece = replace(sentence, text=text, marker="" if index else sentence.marker)
                if run and self.count_tokens(readable([*run, piece])) > room:
                    yield tuple(run)
                    run = [*repeated]
                run.append(piece)
            if sentence.is_lead_in:
                repeated = [Sentence(next(self._pieces(sentence.text, room // 2)), None, is_lead_in=True)]
        yield tuple(run)

    def _split_row(self, row: Sentence, room: int) -> Iterator[tuple[Sentence, ...]]:
        """Each part of a wide row starts with the first cell, which says what the row is about."""
        key = next(self._pieces(row.text.split(CELL_SEPARATOR)[0], room // 3))
        limit = room - self.count_tokens(key + CELL_SEPARATOR)
        part = key
        for cell in row.text.removeprefix(key).removeprefix(CELL_SEPARATOR).split(CELL_SEPARATOR):
            for piece in self._pieces(cell.strip(), limit):
                if self.count_tokens(part + CELL_SEPARATOR + piece) > room:
                    yield (replace(row, text=part),)
                    part = key
                part += CELL_SEPARATOR + piece
        yield (replace(row, text=part),)

    def _pieces(self, text: str, limit: int) -> Iterator[str]:
        """The text itself or, when it is too long, parts of it broken between words."""
        tokens = self.count_tokens(text)
        if tokens <= limit or len(text) <= 1:
            yield text
            return
        width = max(1, int(0.9 * len(text) * limit / tokens))
        for part in textwrap.wrap(text, width, break_on_hyphens=False):
            yield from self._pieces(part, limit)
