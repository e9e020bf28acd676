"""Each document as a whole, for a question that asks for a topic and not a fact."""

from collections.abc import Sequence

import numpy as np

from app.inference.embedder import Vectors
from app.knowledge.document import Passage

_OPENING_BLOCKS = 6


class Pages:
    """Passages are given by their rows in the index."""

    def __init__(self, passages: Sequence[Passage], vectors: Vectors) -> None:
        self._passages = passages
        self._rows: dict[str, list[int]] = {}
        for row, passage in enumerate(passages):
            self._rows.setdefault(passage.document.version, []).append(row)
        sums = {version: vectors[rows].sum(0) for version, rows in self._rows.items()}
        self._centres = {version: total / max(np.linalg.norm(total), 1e-6) for version, total in sums.items()}

    def similarity(self, question: Vectors, row: int) -> float:
        """To the page that the passage is on."""
        return float(self._centres[self._passages[row].document.version] @ question)

    def is_introduction(self, row: int) -> bool:
        """Whether it is a paragraph with no figure, above the first heading of a page that has headings."""
        passage = self._passages[row]
        last = self._passages[self._rows[passage.document.version][-1]]
        is_on_top = passage.kind == "paragraph" and passage.section == passage.document.title != last.section
        return is_on_top and not any(map(str.isdigit, passage.text))

    def opening(self, row: int) -> list[int]:
        """The start of each of the page's first paragraphs, lists and tables."""
        starts: dict[int, int] = {}
        for other in self._rows[self._passages[row].document.version]:
            starts.setdefault(self._passages[other].block, other)
        return list(starts.values())[:_OPENING_BLOCKS]
