"""Has a language model check the sentences that the local checks can neither pass nor fail."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from pydantic import BaseModel, StrictBool

from app.answering.prompt import PROMPTS
from app.domain.profile import ShopProfile
from app.llm.calls import LLMClient, TurnUsage
from app.llm.client import UnfinishedReply
from app.llm.reading import object_schema, read_json
from app.llm.template import Template

_VERDICT = object_schema(number={"type": "integer"}, fault={"type": "string"}, supported={"type": "boolean"})
_SCHEMA = object_schema(verdicts={"type": "array", "items": _VERDICT})
_FAULT_CHARACTERS = 300


class SentenceVerdict(BaseModel):
    number: int
    fault: str = ""
    supported: StrictBool


class Review(BaseModel):
    verdicts: list[SentenceVerdict]


@dataclass(frozen=True)
class Reviewer:
    """It is shown neither the shop's guidance nor its own prompt, so those cannot loosen it."""

    llm: LLMClient
    profile: Callable[[], ShopProfile]
    template: Template = field(default_factory=lambda: Template(PROMPTS / "review.v1.jinja"))

    async def faults(
        self, sentences: Sequence[tuple[str, str]], messages: Sequence[str], spent: TurnUsage
    ) -> list[str | None] | None:
        """For each sentence, given with the text that it cites. None unless it gives each one verdict."""
        prompt = self.template.render(
            shop_name=self.profile().shop_name,
            earlier=messages[:-1],
            message=messages[-1],
            sentences=sentences,
        )
        try:
            review = read_json(await self.llm.complete(replace(prompt, schema=_SCHEMA), spent), Review)
        except UnfinishedReply:
            return None
        verdicts = sorted(review.verdicts if review else [], key=lambda verdict: verdict.number)
        if [verdict.number for verdict in verdicts] != [*range(1, len(sentences) + 1)]:
            return None
        return [
            None if one.supported else one.fault[:_FAULT_CHARACTERS] or "its quotes do not bear it out"
            for one in verdicts
        ]
