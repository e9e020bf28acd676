"""What must be quoted together: a procedure, a list, a short table, or a rule with its exception."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from wordfreq import zipf_frequency

from app import thresholds
from app.answering.answerer import Finding
from app.knowledge.document import Sentence, parents
from app.knowledge.layout import laid_out
from app.locales import Language, cue
from app.retrieval.codes import codes_covered, contradicts
from app.retrieval.hit import Hit
from app.retrieval.index import Index

POINTS_BACK = re.compile(rf"{cue('points_back')}\b", re.I)
_EXCEPTS = re.compile(rf"\b{cue('excepts')}\b", re.I)
# A paragraph this short is given whole.
_SHORT_PARAGRAPH = 70
# Past this, a list of bullets is a catalogue, and only the items asked about are given.
_LONGEST_LIST = 190
_LONGEST_STEP = 45
_ROWS_ALWAYS_KEPT = 2
# Of a longer one, only the rows that the search found are looked at.
_LONGEST_TABLE = 60


def words_in(text: str) -> int:
    return len(re.findall(r"\w+", text))


def unit_of(hit: Hit, finding: Finding, index: Index, room: int) -> list[Sentence]:
    found_in = index.sections.of(hit.passage)
    section, block = found_in.sentences, found_in.blocks[hit.passage.block]
    if hit.passage.kind == "row":
        found = {one.passage.sentences[-1] for one in finding.hits}
        table = block if len(block) <= _LONGEST_TABLE else [s for s in block if s in found or not s.cells]
        unit = _rows(hit, table, finding, index, room)
    elif _is_given_whole(block, finding, room) or hit.is_staff_answer:
        unit = block
    else:
        unit = _best_sentences(hit, block, room if finding.query.is_broad else min(room, _SHORT_PARAGRAPH))
    if block[0] in unit and block[0] is not section[0] and POINTS_BACK.match(block[0].text):
        before = found_in.blocks[section[section.index(block[0]) - 1].block]
        if not before[-1].cells:
            unit = [*(before if words_in(laid_out([*before, *unit])) <= room else before[-1:]), *unit]
    # An exception can stand in a paragraph of its own.
    after = section[section.index(block[-1]) + 1 :] if block[-1] in unit or hit.passage.kind == "row" else ()
    return [*unit, *takewhile(is_an_exception, after)]


def is_an_exception(sentence: Sentence) -> bool:
    return not (sentence.depth or sentence.cells or sentence.is_lead_in) and bool(
        _EXCEPTS.search(sentence.text)
    )


def rest_of_section(finding: Finding, index: Index) -> Iterator[list[Sentence]]:
    """The blocks from the best passage's onwards, then those before it, nearest first."""
    blocks, own = index.sections.of(finding.best.passage).blocks, finding.best.passage.block
    for number in sorted(blocks, key=lambda number: (abs(number - own), number < own)):
        if len(blocks[number]) > _LONGEST_TABLE:
            return
        rows = _rows_that_apply(blocks[number], finding, index)
        is_narrowed = len(rows) < sum(bool(sentence.cells) for sentence in blocks[number])
        if not (is_narrowed or (rows and number == own and not finding.query.section)):
            yield blocks[number]
        elif rows and number != own:
            yield [sentence for sentence in blocks[number] if sentence in rows or not sentence.cells]


def _is_given_whole(block: Sequence[Sentence], finding: Finding, room: int) -> bool:
    size, markers = words_in(laid_out(block)), [sentence.marker for sentence in block if sentence.depth == 1]
    if not markers:
        return size <= (room if finding.query.is_broad else min(room, _SHORT_PARAGRAPH))
    # Numbered clauses of a contract are no procedure, and run far longer than one.
    is_procedure = markers[0][:1].isdigit() and size / sum(map(bool, markers)) <= _LONGEST_STEP
    return is_procedure or size <= (_LONGEST_LIST if finding.query.is_broad else room)


def _rows(hit: Hit, table: Sequence[Sentence], finding: Finding, index: Index, room: int) -> list[Sentence]:
    """The rows that the question picks. If it picks none, the table, or as much from its top as fits."""
    lead_in, own = [sentence for sentence in table if not sentence.cells], hit.passage.sentences[-1]
    rows = _rows_that_apply(table, finding, index) or [own]
    keys = {row: set(index.lexical.terms(row.cells[0][1])) for row in rows}
    asked = set(index.lexical.terms(finding.query.text)) - set.intersection(*keys.values())
    shares = {row: _named_share(keys[row], asked, index.language) for row in rows}
    likely = {
        one.passage.sentences[-1]
        for one in finding.hits
        if one.answers(thresholds.ROW_AS_LIKELY * hit.confidence)
    }
    if named := [row for row in rows if shares[row] and (shares[row] == 1 or row in likely)]:
        kept = named if own in named or hit is not finding.best else [own, *named]
    elif finding.query.is_broad or len(likely.intersection(rows)) > 1:
        # Tables put the usual case first, so that row is never left out.
        kept = list(dict.fromkeys([own, rows[0], *rows]))
    else:
        kept = [own]
    sizes = range(_ROWS_ALWAYS_KEPT, len(kept) + 1)
    fitting = takewhile(lambda size: words_in(laid_out([*lead_in, *kept[:size]])) <= room, sizes)
    return [*lead_in, *kept[: max(fitting, default=_ROWS_ALWAYS_KEPT)]]


def _named_share(key: set[str], asked: set[str], language: Language) -> float:
    """How much of a row's first cell the question says, small words aside."""
    telling = {
        term for term in key if not term.isalpha() or zipf_frequency(term, language) < thresholds.TELLING
    } or key
    return len(telling & asked) / max(1, len(telling))


def _rows_that_apply(block: Sequence[Sentence], finding: Finding, index: Index) -> list[Sentence]:
    rows = index.zones.rows_for(finding.query.places, [sentence for sentence in block if sentence.cells])
    return [row for row in rows if not contradicts(finding.query.codes, codes_covered(row.text))]


def _best_sentences(hit: Hit, block: Sequence[Sentence], room: int) -> list[Sentence]:
    worth = {
        s: score for s, score in zip(hit.passage.sentences, hit.sentence_scores, strict=True) if s in block
    }
    kept: set[int] = set()
    for sentence in sorted(worth, key=lambda sentence: -worth[sentence]):
        wider = kept | _with_what_it_needs(block, block.index(sentence))
        if all(block[n].is_lead_in for n in kept) or sum(words_in(block[n].text) for n in wider) <= room:
            kept = wider
    return [block[n] for n in sorted(kept)]


def _with_what_it_needs(sentences: Sequence[Sentence], position: int) -> set[int]:
    """An item needs what it stands under, "This limit..." the sentence before, a rule its exception."""
    sentence = sentences[position]
    needed = {position, *parents(sentences, position)}
    leans_back = position and not sentence.marker and not sentence.is_lead_in
    if leans_back and (_announces(sentences[position - 1]) or POINTS_BACK.match(sentence.text)):
        needed |= _with_what_it_needs(sentences, position - 1)
    for later in sentences[position + 1 :][:1]:
        # The rest of a list item is often the exception to its first sentence.
        continues = _announces(sentence) or sentence.marker or _EXCEPTS.search(later.text)
        if continues and not later.marker and later.depth == sentence.depth:
            needed.add(position + 1)
    return needed


def _announces(sentence: Sentence) -> bool:
    return sentence.text.endswith((":", "?"))
