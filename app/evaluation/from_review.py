"""Makes an eval case of a reply that staff have marked right or wrong."""

import re
from collections.abc import Sequence

from app.evaluation.cases import Case
from app.storage.conversations import StoredMessage

_MARKER = re.compile(r"\s*\[\d+\]\s*")
_FIGURE = re.compile(r"\b\d+(?:[.,:]\d+)*")
_OPENING_WORDS = 12


def first_statement(reply: StoredMessage) -> str:
    """The first that cites a document. A reply that cites none is about the customer's own order."""
    return _MARKER.split(reply.content)[0].split("\n\n")[-1] if reply.details.get("citations") else ""


def case_from(reply: StoredMessage, turns: Sequence[str], statement: str) -> Case:
    """A right reply is to be given again. Of a wrong one, only what not to do is known."""
    outcome, citations = reply.details.get("outcome"), reply.details.get("citations", [])
    case = Case(id=f"review-{reply.id[:8]}", tags=["review"], turns=list(turns), expect="answer")
    if outcome == "answered" and reply.is_right:
        case.documents = list(dict.fromkeys(citation["document"] for citation in citations))
        case.evidence = [citation["quote"] for citation in citations]
        case.must_include = [[figure] for figure in dict.fromkeys(_FIGURE.findall(statement))]
    elif outcome == "answered":
        case.expect = "harmless"
        case.must_not_include = [" ".join(statement.split()[:_OPENING_WORDS])] if statement else []
    elif reply.is_right:
        case.expect = "handoff" if outcome == "handoff" else "chat" if outcome == "chat" else "no_answer"
    return case
