"""Answers in a language model's words, once they are verified. Only masked text reaches the model."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.answering.answerer import Answer, Answerer, Evidence, Question
from app.answering.drafts import CheckedClaim, Claim, LLMDraft, Verdict, read_claims, without_reasoning
from app.answering.excerpts import MAX_WORDS, Excerpt, choose_excerpts
from app.answering.literals import figures_missing
from app.answering.prompt import NOT_COVERED, PromptBuilder
from app.answering.rewriter import FollowUpRewriter
from app.answering.verifier import VerificationTask, Verifier, is_enough
from app.domain.reply import Reply
from app.guards.masking import Placeholders
from app.inference.catalogue import VERIFIER_LANGUAGES
from app.inference.executor import InferenceExecutor
from app.knowledge.document import Passage
from app.language.parts import shorten
from app.language.wording import language_name
from app.llm.calls import LLMClient, TurnUsage
from app.llm.client import ModelFailure, ProviderDown
from app.locales import ENGLISH, cue

logger = logging.getLogger(__name__)
_MAX_SENTENCES = 12
_QUALIFIES = re.compile(rf"\b{cue('qualifies')}\b", re.I)


@dataclass(frozen=True)
class LLMAnswerer:
    llm: LLMClient
    prompts: PromptBuilder
    # None only in the study that measures what verification changes.
    verifier: Verifier | None
    executor: InferenceExecutor
    attempts: int
    rewriter: FollowUpRewriter
    # For when the model fails, or none of its drafts passes.
    fallback: Answerer

    async def answer(self, question: Question) -> Reply | None:
        if not (question.evidence.answers or question.evidence.is_follow_up):
            return None
        if any(finding.query.section for finding in question.evidence.answers):
            return await self.fallback.answer(question)  # The customer asked to see the section itself.
        trace, placeholders = question.trace, Placeholders()
        spent, trace.prompt_version = self.llm.start_turn(), self.prompts.template.version
        with question.watch.stage("masking"):
            texts, masker = [*question.earlier, question.text], question.index.masker
            *earlier, message = await self.executor.run(lambda: placeholders.mask(texts, masker))
        earlier = [*map(shorten, earlier)]
        try:
            if question.evidence.is_follow_up and (
                alone := await self._rewrite(question, message, earlier, spent)
            ):
                message, earlier, trace.rewritten_query = alone, [], alone
                question = replace(
                    question, evidence=await question.search_again(placeholders.restore(alone))
                )
            if not question.evidence.answers:
                return None
            context = "\n".join(earlier) if question.evidence.is_follow_up else ""
            answer = await self._write(question, message, context or None, spent)
            return question.answered(answer) if answer else None
        except ModelFailure as failure:
            logger.warning("Quoting instead of using the language model: %s.", failure)
            trace.fallback = str(failure)
            return await self.fallback.answer(question)
        finally:
            self.llm.add_to_trace(trace, spent)

    async def _rewrite(
        self, question: Question, message: str, earlier: list[str], spent: TurnUsage
    ) -> str | None:
        try:
            with question.watch.stage("rewriting"):
                return await self.rewriter.rewrite(shorten(message), earlier, question.language, spent)
        except ProviderDown:
            raise
        except ModelFailure:
            return None

    async def _write(
        self, question: Question, message: str, earlier: str | None, spent: TurnUsage
    ) -> Answer | None:
        """The first draft that passes, or ModelFailure. None if the model says that it cannot answer.

        `message` and `earlier` are the customer's words, masked.
        """
        evidence, language, drafts = question.evidence, question.language, question.trace.drafts
        passages = [excerpt.as_passage() for excerpt in choose_excerpts(evidence.answers, question.index)]
        if language not in VERIFIER_LANGUAGES or passages[0].language not in (ENGLISH, language):
            reply, documents = (language_name(one) for one in (language, passages[0].language))
            raise ModelFailure(f"a reply in {reply} cannot be checked against {documents} documents")
        for _ in range(self.attempts):
            if not (built := self.prompts.build(message, earlier, passages, language, bool(drafts))):
                raise ModelFailure("the prompt does not fit the token budget")
            prompt, shown = built
            with question.watch.stage("writing"):
                draft = LLMDraft(without_reasoning(await self.llm.complete(prompt, spent)))
            with question.watch.stage("checking"):
                task = VerificationTask(message, [passage.text_in_context for passage in shown], language)
                draft.sentences = await self._verify(draft.text, task)
            kept = [sentence.claim for sentence in draft.sentences if sentence.verdict is Verdict.SUPPORTED]
            if gives_up := _gives_up(draft, has_excuse=evidence.has_unanswered_part and bool(kept)):
                draft.rejection = "it says that it cannot answer"
            elif self.verifier:
                draft.rejection = _shortcoming(draft.sentences, kept, evidence, shown)
            drafts.append(draft.traced())
            if gives_up or (kept and not draft.rejection):
                return None if gives_up else cite(kept, shown)
        raise ModelFailure("no draft passed the checks")

    async def _verify(self, text: str, task: VerificationTask) -> list[CheckedClaim]:
        claims = list(dict.fromkeys(read_claims(text.replace(NOT_COVERED, ""))))
        if (verifier := self.verifier) is None:
            return [
                CheckedClaim(Claim(c.text, _existing(c.sources, task)), Verdict.SUPPORTED) for c in claims
            ]
        checked = await self.executor.run(lambda: verifier.check(claims[:_MAX_SENTENCES], task))
        rest = claims[_MAX_SENTENCES:]
        return checked + [CheckedClaim(claim, Verdict.UNSUPPORTED, "the reply is too long") for claim in rest]


def _existing(sources: Sequence[int], task: VerificationTask) -> tuple[int, ...]:
    return tuple(number for number in sources if 1 <= number <= len(task.sources)) or (1,)


def _gives_up(draft: LLMDraft, has_excuse: bool) -> bool:
    verdicts = {sentence.verdict for sentence in draft.sentences}
    return Verdict.HANDOVER in verdicts or (
        (Verdict.IGNORANCE in verdicts or NOT_COVERED in draft.text) and not has_excuse
    )


def _shortcoming(
    sentences: Sequence[CheckedClaim], kept: Sequence[Claim], evidence: Evidence, shown: Sequence[Passage]
) -> str | None:
    """True sentences can still be a worse answer than the quote."""
    if not is_enough(sentences):
        return "too little of it is supported"
    if any(s.verdict is Verdict.UNSUPPORTED and _QUALIFIES.search(s.claim.text) for s in sentences):
        return "a dropped sentence may have been the exception to the rest"
    if sum(len(claim.text.split()) for claim in kept) > MAX_WORDS:
        return "it is too long"
    for best in (finding.best for finding in evidence.answers):
        own = {n for n, passage in enumerate(shown, 1) if passage.section_key == best.passage.section_key}
        citing = " ".join(claim.text for claim in kept if own.intersection(claim.sources))
        if not citing or figures_missing(best.best_sentence.text, citing):
            return "it leaves out what was asked"
    return None


def cite(claims: Sequence[Claim], passages: Sequence[Passage]) -> Answer:
    """Sources are numbered from 1 in the order of use."""
    used: dict[int, int] = {}
    text = " ".join(
        f"{claim.text} " + "".join(f"[{used.setdefault(number, len(used) + 1)}]" for number in claim.sources)
        for claim in claims
    )
    whole = {new: passages[old - 1] for old, new in used.items()}
    citations = tuple(Excerpt(passage, passage.sentences).cite(new) for new, passage in whole.items())
    return Answer(text, citations, tuple(whole.values()))
