"""Has a language model say which of the things that staff have taught applies to a message."""

import logging
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from pydantic import BaseModel, StrictInt

from app.answering.answerer import Question
from app.answering.conversation import masked_input
from app.answering.prompt import PROMPTS
from app.guards.masking import Placeholders
from app.inference.executor import InferenceExecutor
from app.llm.calls import LLMClient
from app.llm.client import ModelFailure
from app.llm.reading import object_schema, read_json
from app.llm.template import Template
from app.retrieval.guidance import Match

logger = logging.getLogger(__name__)

_SCHEMA = object_schema(entry={"type": "integer"})
_EXAMPLES, _ANSWER_CHARACTERS = 8, 700


class Choice(BaseModel):
    entry: StrictInt


@dataclass(frozen=True)
class GuidanceChooser:
    llm: LLMClient
    executor: InferenceExecutor
    template: Template = field(default_factory=lambda: Template(PROMPTS / "guidance.v1.jinja"))

    async def choose(self, question: Question, matches: Sequence[Match]) -> list[Match] | None:
        """One of them or none. None if the model fails."""
        given = await self.executor.run(lambda: masked_input(question, False, Placeholders()))
        prompt = self.template.render(
            entries=[*map(_entry, matches)],
            earlier=[text for speaker, text in given.conversation if speaker == "customer"],
            message=given.message,
        )
        spent = self.llm.start_turn()
        try:
            with question.watch.stage("writing"):
                choice = read_json(await self.llm.complete(replace(prompt, schema=_SCHEMA), spent), Choice)
        except ModelFailure as failure:
            logger.warning("Matching staff's answers and rules without the language model: %s.", failure)
            return None
        finally:
            self.llm.add_to_trace(question.trace, spent)
        if not (choice and 0 <= choice.entry <= len(matches)):
            return None
        return [matches[choice.entry - 1]] if choice.entry else []


def _entry(match: Match) -> tuple[Sequence[str], str | None, str | None]:
    guidance, answer = match.guidance, match.answer and textwrap.shorten(match.answer, _ANSWER_CHARACTERS)
    return guidance.examples[:_EXAMPLES], answer, guidance.rule.label if guidance.rule else None
