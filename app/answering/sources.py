"""Chooses the sections that a language model reads, and writes them out for it."""

from collections.abc import Sequence
from itertools import chain, groupby, zip_longest

from app.answering.excerpts import Excerpt
from app.knowledge.document import Sentence
from app.knowledge.layout import laid_out
from app.retrieval.hit import Hit
from app.retrieval.index import Index
from app.retrieval.sections import Section

# In words: for the customer's message, and for each search that the model asks for.
FIRST_ROOM, ROOM_PER_SEARCH = 700, 500
# Past the first it gets only the paragraph, list or table that was found; past the second, the passage.
_WHOLE_SECTION, _WHOLE_BLOCK = 180, 300
_MISFITS = 3
_GAP = "[…]"


def choose_sources(rankings: Sequence[Sequence[Hit]], index: Index, room: int) -> list[Excerpt]:
    """Best first, taking from each ranking in turn."""
    chosen: dict[Section, set[Sentence]] = {}
    misfits = 0
    in_order = (sorted(hits, key=lambda hit: hit.rank) for hits in rankings)
    for hit in filter(None, chain(*zip_longest(*in_order))):
        section = index.sections.of(hit.passage)
        new = {*_around(hit, section)} - chosen.get(section, set())
        words = _word_count([*new]) + (0 if section in chosen else len(hit.passage.context.split()))
        if words <= room or not chosen:
            chosen.setdefault(section, set()).update(new)
            room -= words
        elif (misfits := misfits + 1) == _MISFITS:
            break
    return [
        Excerpt(section.passages[0], tuple(filter(kept.__contains__, section.sentences)))
        for section, kept in chosen.items()
    ]


def written_out(source: Excerpt, index: Index) -> str:
    """Under its headings, with a mark wherever something is left out."""
    runs = groupby(index.sections.of(source.passage).sentences, {*source.sentences}.__contains__)
    return "\n".join([source.passage.context, *(laid_out([*run]) if is_in else _GAP for is_in, run in runs)])


def _around(hit: Hit, section: Section) -> Sequence[Sentence]:
    if _word_count(section.sentences) <= _WHOLE_SECTION:
        return section.sentences
    block = section.blocks[hit.passage.block]
    return (
        block
        if _word_count(block) <= _WHOLE_BLOCK
        else [*(one for one in block if one.is_lead_in), *hit.passage.sentences]
    )


def _word_count(sentences: Sequence[Sentence]) -> int:
    """A table's column names are written only once."""
    texts = (" ".join(value for _, value in one.cells) or one.text for one in sentences)
    return sum(len(text.split()) for text in texts)
