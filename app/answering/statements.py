"""The sentences and table cells of a passage that state a figure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.answering.quantities import Quantity, stated_quantities
from app.knowledge.document import Passage
from app.knowledge.markdown import CELL_SEPARATOR
from app.locales import Language
from app.retrieval.codes import contradicts, find_codes


@dataclass(frozen=True, eq=False)
class Statement:
    passage: Passage
    text: str
    figures: Sequence[Quantity]

    def in_context(self, text: str) -> str:
        return f"{self.passage.context}: {text}"

    def __str__(self) -> str:
        return f"{self.passage.document.name}, {self.passage.section}: {self.text}"


def statements_in(passage: Passage, language: Language) -> Iterator[Statement]:
    """Each sentence with a figure; and each such cell of a row, after the cell that names the row."""
    for sentence in (sentence for sentence in passage.sentences if sentence.span):
        key, *cells = sentence.text.split(CELL_SEPARATOR) if passage.kind == "row" else [sentence.text]
        for text in [f"{key}{CELL_SEPARATOR}{cell}" for cell in cells] or [key]:
            if figures := [q for q in stated_quantities(text, language) if q.unit]:
                yield Statement(passage, text, figures)


def are_about_other_products(first: Statement, second: Statement) -> bool:
    codes = [find_codes(one.text) or find_codes(one.passage.context) for one in (first, second)]
    return contradicts(*codes) or (all(codes) and codes[0].isdisjoint(codes[1]))
