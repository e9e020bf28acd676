"""What to do when a table answers, but the question picks none of its rows."""

from collections.abc import Sequence
from dataclasses import replace

from app import thresholds
from app.knowledge.document import Passage
from app.knowledge.markdown import CELL_SEPARATOR
from app.retrieval.hit import Hit
from app.retrieval.index import Index

_RIVALS = 2


def with_leading_row(
    answers: Sequence[Hit], hits: Sequence[Hit], question: str, index: Index
) -> tuple[Hit, ...]:
    """Tables put the usual case first, so that row leads, and not whichever scored best by chance."""
    row = next((hit for hit in answers if hit.passage.kind == "row"), None)
    if not row or row.confidence < answers[0].confidence - thresholds.ROW_AS_GOOD:
        return tuple(answers)
    table = [passage for passage in index.passages if _same_table(passage, row.passage)]
    as_likely = row.confidence - thresholds.ROW_AS_LIKELY
    rivals = [hit for hit in hits if hit.passage in table and hit.confidence >= as_likely]
    asked = {term[:4] for term in index.lexical.terms(question)}
    keys = [{term[:4] for term in index.lexical.terms(_key(passage)[1])} for passage in table]
    picks_one = any(asked & (key - set.intersection(*keys)) for key in keys)
    if len(rivals) < _RIVALS or picks_one:
        return tuple(answers)
    whole = (1.0,) * len(table[0].sentences)
    leading = replace(row, passage=table[0], confidence=answers[0].confidence, sentence_scores=whole)
    return (leading, *(hit for hit in answers if hit.passage is not table[0]))


def _same_table(passage: Passage, row: Passage) -> bool:
    is_beside = passage.kind == "row" and passage.document is row.document and passage.context == row.context
    return is_beside and _key(passage)[0] == _key(row)[0]


def _key(row: Passage) -> tuple[str, str]:
    """The first column's name, and the row's value in it."""
    column, _, value = row.sentences[-1].text.split(CELL_SEPARATOR)[0].partition(": ")
    return column, value
