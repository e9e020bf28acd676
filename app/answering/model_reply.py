"""What a language model replies, and the schema that holds it to that."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field

from app.inference.router import Intent
from app.llm.reading import object_schema

_MAX_SENTENCES, _MAX_QUOTES = 30, 20
_AS_A_NAME = BeforeValidator(lambda value: re.sub(r"[ -]", "_", str(value).strip().lower()))
_AS_A_LIST = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)


class Action(StrEnum):
    ANSWER = "answer"
    NOT_COVERED = "not_covered"
    SEARCH = "search"
    CLARIFY = "clarify"
    HANDOFF = "handoff"
    DECLINE = "decline"
    CHAT = "chat"
    ORDER = "order"


# All that a model may do when it does not lead.
BEHIND_THE_JUDGE = (Action.ANSWER, Action.NOT_COVERED)
# The first of each stands in for a kind that is missing or unknown.
KINDS = {
    Action.NOT_COVERED: (Intent.QUESTION,),
    Action.HANDOFF: (Intent.PERSON, Intent.SAFETY, Intent.SELF_HARM, Intent.FRAUD, Intent.LEGAL),
    Action.DECLINE: (Intent.OFF_TOPIC, Intent.OVERRIDE),
    Action.CHAT: (Intent.SMALL_TALK, Intent.GREETING, Intent.THANKS, Intent.GOODBYE, Intent.IDENTITY),
}


class WrittenSentence(BaseModel):
    text: str
    quotes: Annotated[list[str], _AS_A_LIST] = Field([], max_length=_MAX_QUOTES)


class ModelReply(BaseModel):
    action: Annotated[Action, _AS_A_NAME]
    sentences: list[WrittenSentence] = Field([], max_length=_MAX_SENTENCES)
    partial: bool = False
    query: str = ""
    text: str = ""
    kind: Annotated[str, _AS_A_NAME] = ""

    @property
    def intent(self) -> Intent:
        kinds = KINDS[self.action]
        return Intent(self.kind) if self.kind in kinds else kinds[0]


def reply_schema(leads: bool, has_orders: bool) -> dict[str, Any]:
    def one_of(actions: Iterable[Action]) -> dict[str, Any]:
        return {"type": "string", "enum": [action.value for action in actions]}

    text = {"type": "string"}
    # Quotes come first, so that a sentence is written from them.
    sentences = {"type": "array", "items": object_schema(quotes={"type": "array", "items": text}, text=text)}
    if not leads:
        return object_schema(action=one_of(BEHIND_THE_JUDGE), sentences=sentences)
    return object_schema(
        action=one_of(action for action in Action if has_orders or action is not Action.ORDER),
        sentences=sentences,
        partial={"type": "boolean"},
        **dict.fromkeys(["query", "text", "kind"], text),
    )
