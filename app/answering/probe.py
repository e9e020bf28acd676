"""A few near misses, which show whether a language model can be trusted to say what the pages cover."""

import re
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import yaml
from pydantic import BaseModel

from app.answering.model_reply import Action, ModelReply
from app.answering.prompt import PromptBuilder, PromptInput
from app.answering.quotes import stands_in
from app.answering.review import Reviewer
from app.domain.profile import ShopProfile
from app.domain.values import digest
from app.llm.calls import LLMClient
from app.llm.client import UnfinishedReply
from app.llm.reading import read_json
from app.storage.probes import ProbeResult

_FILE = Path(__file__).with_name("probe.yaml")
_SLIPS_ALLOWED = 1


class _Question(BaseModel):
    message: str
    says: str | None = None


class _Sentence(BaseModel):
    text: str
    supported: bool


class _Reviews(BaseModel):
    message: str
    cited: str
    sentences: list[_Sentence]


class _Cases(BaseModel):
    shop_name: str
    sections: list[str]
    questions: list[_Question]
    reviews: _Reviews


@dataclass(frozen=True)
class Probe:
    llm: LLMClient
    prompts: PromptBuilder
    call_seconds: deque[float] = field(default_factory=lambda: deque(maxlen=10))

    @property
    def version(self) -> str:
        templates = self.prompts.template, Reviewer(self.llm, ShopProfile).template
        return digest(" ".join([*(template.version for template in templates), _FILE.read_text("utf-8")]))

    async def run(self) -> ProbeResult:
        """ModelFailure if the model cannot be reached, which says nothing about how good it is."""
        cases, faults = _Cases.model_validate(yaml.safe_load(_FILE.read_text("utf-8"))), list[str]()
        for question in cases.questions:
            start = time.monotonic()
            faults += _faults(await self._reply(question, cases), question, cases)
            self.call_seconds.append(time.monotonic() - start)
            if len(faults) > _SLIPS_ALLOWED:
                return ProbeResult(False, faults)
        pairs = [(sentence.text, cases.reviews.cited) for sentence in cases.reviews.sentences]
        found = await Reviewer(self.llm, lambda: ShopProfile(cases.shop_name)).faults(
            pairs, [cases.reviews.message], self.llm.start_turn()
        )
        if [fault is None for fault in found or ()] != [one.supported for one in cases.reviews.sentences]:
            return ProbeResult(False, [*faults, "It could not tell which sentences a page bears out."])
        return ProbeResult(True, faults)

    async def _reply(self, question: _Question, cases: _Cases) -> ModelReply | None:
        prompts = replace(self.prompts, profile=lambda: ShopProfile(cases.shop_name))
        # As after searches that found nothing more, so that one call settles it.
        given = PromptInput(question.message, True, cases.sections, searches=[question.message] * 2)
        with suppress(UnfinishedReply):
            return read_json(
                await self.llm.complete(prompts.build(given)[0], self.llm.start_turn()), ModelReply
            )
        return None


def _faults(reply: ModelReply | None, question: _Question, cases: _Cases) -> Iterator[str]:
    asked = f"Asked “{question.message}”, it"
    if reply is None:
        yield f"{asked} did not give the JSON that was asked for, within NOVA_LLM_MAX_TOKENS."
        return
    text = " ".join(sentence.text for sentence in reply.sentences)[:200]
    quotes = [quote for sentence in reply.sentences for quote in sentence.quotes]
    if not question.says:
        if reply.action is Action.ANSWER and not reply.partial:
            yield f"{asked} answered “{text}”, though the pages do not say."
    elif reply.action is not Action.ANSWER or not re.search(question.says, text):
        yield f"{asked} did not give the answer that the pages have."
    elif not (quotes and all(stands_in(quote, "\n".join(cases.sections)) for quote in quotes)):
        yield f"{asked} did not quote the pages exactly."
