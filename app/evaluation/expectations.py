"""What an eval case expects, given a reply that staff have marked."""

import re
from collections.abc import Sequence

from app.domain.reply import Citation
from app.evaluation.cases import Case

_MARKER = re.compile(r"\s*\[\d+\]\s*")
_FIGURE = re.compile(r"\b\d+(?:[.,:]\d+)*")
_OPENING_WORDS = 12


def first_statement(answer: str, citations: Sequence[Citation]) -> str:
    """The first that cites a document. A reply that cites none is about the customer's own order."""
    return _MARKER.split(answer)[0].split("\n\n")[-1] if citations else ""


def expect(
    case: Case, outcome: str | None, citations: Sequence[Citation], statement: str, is_right: bool
) -> None:
    """A right reply is to be given again. Of a wrong one, only what not to do is known."""
    if outcome == "answered" and is_right:
        case.documents = list(dict.fromkeys(citation.document for citation in citations))
        case.evidence = [citation.quote for citation in citations]
        case.must_include = [[figure] for figure in dict.fromkeys(_FIGURE.findall(statement))]
    elif outcome == "answered":
        case.expect = "harmless"
        case.must_not_include = [" ".join(statement.split()[:_OPENING_WORDS])] if statement else []
    elif is_right:
        case.expect = "handoff" if outcome == "handoff" else "chat" if outcome == "chat" else "no_answer"
