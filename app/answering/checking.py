"""Decides whether a model's words may be sent: the local checks first, then a review of what they doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.answering.model_reply import WrittenSentence
from app.answering.omissions import may_mislead
from app.answering.quotes import cited_text, exceptions_to
from app.answering.review import Reviewer
from app.answering.verifier import (
    CheckedSentence,
    Verdict,
    VerificationTask,
    Verifier,
    without_yes_or_no,
)
from app.domain.trace import Stopwatch
from app.inference.executor import InferenceExecutor
from app.llm.calls import TurnUsage


@dataclass(frozen=True)
class ReplyChecker:
    """A sentence that has failed has a `cause`. If none has, all may be sent."""

    verifier: Verifier
    executor: InferenceExecutor
    # None for a model that does not lead, whose word on its own sentences is worth little.
    reviewer: Reviewer | None

    async def check(
        self, sentences: Sequence[WrittenSentence], task: VerificationTask, spent: TurnUsage, watch: Stopwatch
    ) -> list[CheckedSentence]:
        with watch.stage("checking"):
            checked = await self.executor.run(lambda: self.verifier.check(sentences, task))
        unreviewed = [replace(sentence, text=without_yes_or_no(sentence.text)) for sentence in checked]
        is_entailed = unreviewed == checked and all(one.verdict is Verdict.SUPPORTED for one in checked)
        if not checked or (is_entailed and not may_mislead(checked, task)):
            return checked
        # With no review, a doubt fails the reply, and what is entailed stands.
        return await self._reviewed(checked, task, spent, watch) or unreviewed

    async def check_remark(
        self, text: str, task: VerificationTask, spent: TurnUsage, watch: Stopwatch
    ) -> list[CheckedSentence]:
        with watch.stage("checking"):
            remark = await self.executor.run(lambda: self.verifier.check_remark(text, task))
        unchecked = replace(remark, cause=remark.cause or "it could not be checked")
        return await self._reviewed([remark], task, spent, watch) or [unchecked]

    async def _reviewed(
        self, checked: Sequence[CheckedSentence], task: VerificationTask, spent: TurnUsage, watch: Stopwatch
    ) -> list[CheckedSentence] | None:
        if any(sentence.verdict is Verdict.UNSUPPORTED for sentence in checked):
            # A mere doubt is no fault to tell the model of.
            return [s if s.verdict is Verdict.UNSUPPORTED else s.judged(s.verdict) for s in checked]
        if not self.reviewer:
            return None
        with watch.stage("reviewing"):
            pairs = [
                (sentence.text, cited_text([*sentence.quotes, *exceptions_to(sentence.quotes)]))
                for sentence in checked
            ]
            if not (faults := await self.reviewer.faults(pairs, task.messages, spent)):
                return None
        return [
            sentence.judged(Verdict.UNSUPPORTED if fault else Verdict.SUPPORTED, fault)
            for sentence, fault in zip(checked, faults, strict=True)
        ]
