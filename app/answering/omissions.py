"""Signs that a reply whose every sentence is entailed may still mislead, by what it leaves out."""

import re
from collections.abc import Sequence

from app.answering.literals import figures_missing, mentions, names_in
from app.answering.quotes import exceptions_to
from app.answering.verifier import CheckedSentence, VerificationTask
from app.knowledge.document import Sentence
from app.language.words import telling_stems
from app.locales import ENGLISH, cue

_LIMITS = re.compile(rf"\b{cue('limits')}\b([^,;:]+)", re.I)
_NEGATING_WORD = re.compile(rf"{cue('negating_prefix')}\w{{4}}", re.I)


def may_mislead(sentences: Sequence[CheckedSentence], task: VerificationTask) -> bool:
    """An entailment model passes a rule without its condition, and a true fact that was not asked for."""
    written = " ".join(sentence.text for sentence in sentences)
    quotes = [quote for sentence in sentences for quote in sentence.quotes]
    quoted = {one for quote in quotes for one in quote.sentences}
    return (
        task.language != ENGLISH
        or bool(exceptions_to(quotes))
        or any(quoted.isdisjoint(passage.sentences) for passage in task.judges_choice)
        or any(
            _lacks_its_subject(one, written) if one.cells else _lacks_a_limit(one.text, written)
            for one in quoted
        )
    )


def _lacks_its_subject(row: Sentence, written: str) -> bool:
    return _lacks_most_of(row.cells[0][1], written)


def _lacks_a_limit(quoted: str, written: str) -> bool:
    negated = (word for word in quoted.split() if _NEGATING_WORD.match(word))
    return (
        figures_missing(quoted, written)
        or not all(mentions(written, name, ENGLISH) for name in names_in(quoted))
        or any(_lacks_most_of(limit, written) for limit in (*_LIMITS.findall(quoted), *negated))
    )


def _lacks_most_of(text: str, written: str) -> bool:
    stems = telling_stems(text)
    return 2 * len(stems & telling_stems(written)) < len(stems)
