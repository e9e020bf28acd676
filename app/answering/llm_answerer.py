"""Has a language model reply, and sends only what passes the checks. Only masked text reaches the model."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from app import thresholds
from app.answering import drafts
from app.answering.answerer import Answerer, Decision, OrderRequest, Question, Referral
from app.answering.checking import ReplyChecker
from app.answering.conversation import masked_input
from app.answering.excerpts import Excerpt, choose_excerpts
from app.answering.model_reply import BEHIND_THE_JUDGE, KINDS, Action, ModelReply
from app.answering.prompt import PromptBuilder, PromptInput
from app.answering.quotes import QuoteFinder
from app.answering.sources import FIRST_ROOM, ROOM_PER_SEARCH, choose_sources, written_out
from app.answering.verifier import CheckedSentence, VerificationTask
from app.domain.reply import Outcome, Reply
from app.guards.masking import Placeholders
from app.inference.catalogue import VERIFIER_LANGUAGES
from app.language.words import tidy
from app.llm.calls import LLMClient, TurnUsage
from app.llm.client import ModelFailure
from app.llm.reading import read_json, without_reasoning
from app.retrieval.hit import Hit

logger = logging.getLogger(__name__)
_QUERY_CHARACTERS = 200


@dataclass(frozen=True)
class LLMAnswerer:
    llm: LLMClient
    prompts: PromptBuilder
    checker: ReplyChecker
    attempts: int
    may_lead: Callable[[], bool]
    # For when the model fails, or none of its drafts passes.
    fallback: Answerer
    # False only in the study that measures what the checks change.
    enforces_checks: bool = True

    @property
    def leads(self) -> bool:
        return self.may_lead()

    async def answer(self, question: Question) -> Decision:
        findings, leads, trace = question.evidence.answers, self.leads, question.trace
        # The customer asked to see the section itself, or staff have written the answer.
        is_settled = any(finding.query.section or finding.best.is_staff_answer for finding in findings)
        if is_settled or not (leads or (findings and question.language in VERIFIER_LANGUAGES)):
            return await self.fallback.answer(question)
        spent, placeholders = self.llm.start_turn(), Placeholders()
        trace.prompt_version, trace.model_leads = self.prompts.template.version, leads
        try:
            with question.watch.stage("masking"):
                given = await self.checker.executor.run(lambda: masked_input(question, leads, placeholders))
            return await _ModelTurn(self, question, given, placeholders, spent).run()
        except ModelFailure as failure:
            logger.warning("Quoting instead of using the language model: %s.", failure)
            trace.fallback = str(failure)
            return await self.fallback.answer(question)
        finally:
            self.llm.add_to_trace(trace, spent)


class _Rejected(Exception):
    """Its arguments are the faults, which the model is told."""


@dataclass
class _ModelTurn:
    answerer: LLMAnswerer
    question: Question
    given: PromptInput
    placeholders: Placeholders
    spent: TurnUsage
    # What its own searches found, latest first.
    rankings: list[Sequence[Hit]] = field(default_factory=list)
    # Those of the last prompt.
    sources: list[Excerpt] = field(default_factory=list)

    async def run(self) -> Decision:
        for _ in range(self.answerer.attempts):
            try:
                reply = await self._ask()
                while reply.action is Action.SEARCH and self.given.may_search:
                    await self._search(reply.query)
                    reply = await self._ask()
                return await self._decision(reply)
            except _Rejected as rejection:
                self.given.faults = rejection.args
        raise ModelFailure("no draft passed the checks")

    async def _ask(self) -> ModelReply:
        question, given, index = self.question, self.given, self.question.index
        if given.leads:
            room = FIRST_ROOM + ROOM_PER_SEARCH * len(given.searches)
            sources = choose_sources([*self.rankings, *question.evidence.rankings], index, room)
        else:
            sources = choose_excerpts(question.evidence.answers, index)
        given.sections = [written_out(source, index) for source in sources]
        prompt, count = self.answerer.prompts.build(given)
        self.sources = sources[:count]
        with question.watch.stage("writing"):
            text = await self.answerer.llm.complete(prompt, self.spent)
        if not (reply := read_json(text, ModelReply)):
            raise self._rejection(
                [CheckedSentence(without_reasoning(text))], "it is not the JSON that was asked for"
            )
        return reply

    async def _search(self, query: str) -> None:
        query = tidy(query)[:_QUERY_CHARACTERS]
        self.given.searches = [*self.given.searches, query]
        self.question.trace.rewritten_query = " / ".join(self.given.searches)
        self.rankings.insert(0, await self.question.search(self.placeholders.restore(query)) if query else ())

    async def _decision(self, reply: ModelReply) -> Decision:
        question, action = self.question, reply.action
        if not (self.given.leads or action in BEHIND_THE_JUDGE):
            raise self._rejection([], f"the action {action} is not allowed")
        if action is Action.ORDER:
            if reply.kind not in question.order_actions:
                raise self._rejection([], "there is no such order action")
            return OrderRequest(reply.kind)
        if question.is_for_the_order_dialog and action is not Action.HANDOFF:
            return None
        if action is Action.ANSWER:
            return await self._answer(reply)
        if action is Action.CLARIFY:
            return await self._clarification(reply.text)
        if action not in KINDS:  # It would search on, so it has found nothing.
            reply = ModelReply(action=Action.NOT_COVERED)
        return Referral(reply.intent, await self._own_words(reply.text) if self.given.needs_text else None)

    async def _answer(self, reply: ModelReply) -> Reply:
        question, leads, checker = self.question, self.given.leads, self.answerer.checker
        checker = checker if leads else replace(checker, reviewer=None)
        checked = await checker.check(reply.sentences, self._task(), self.spent, question.watch)
        has_failed = any(sentence.cause for sentence in checked)
        fault = None if has_failed else drafts.fault_of_answer(checked)
        if not (leads or has_failed):
            fault = fault or drafts.left_out(checked, question.evidence.answers, self.sources)
        self._accept(checked, fault)
        answer = question.answered(drafts.cite(checked))
        if not leads:
            return answer
        answer = replace(answer, confidence=thresholds.LED_ANSWER_CONFIDENCE, is_partial=reply.partial)
        if reply.partial and self.given.needs_text and (words := await self._own_words(reply.text)):
            return replace(answer, answer=f"{answer.answer}\n\n{words}", is_partial=False)
        return answer

    async def _clarification(self, text: str) -> Reply:
        if self.question.earlier and self.question.earlier[-1].asks_to_clarify:
            raise self._rejection(
                [CheckedSentence(text)], "you have just asked a question; do not ask another"
            )
        if fault := drafts.fault_of_question(tidy(text)):
            raise self._rejection([CheckedSentence(text)], fault)
        checked = await self.answerer.checker.check_remark(
            text, self._task(), self.spent, self.question.watch
        )
        self._accept(checked, None)
        return Reply(Outcome.CLARIFY, checked[0].text)

    async def _own_words(self, text: str) -> str | None:
        """The decision stands without them, so a call for help never waits on a second try."""
        if not text.strip():
            return None
        try:
            (remark,) = await self.answerer.checker.check_remark(
                text, self._task(), self.spent, self.question.watch
            )
        except ModelFailure:
            return None
        return None if remark.cause else remark.text

    def _accept(self, checked: Sequence[CheckedSentence], fault: str | None) -> None:
        """A reply goes whole or not at all, since a sentence that failed may be its lead or its exception."""
        has_failed = fault or any(sentence.cause for sentence in checked)
        if has_failed and (self.answerer.enforces_checks or not checked):
            raise self._rejection(checked, fault)
        self.question.trace.drafts.append(drafts.traced(checked, fault))

    def _rejection(self, checked: Sequence[CheckedSentence], fault: str | None) -> _Rejected:
        self.question.trace.drafts.append(drafts.traced(checked, fault))
        return _Rejected(
            *(f"“{one.text}”: {one.cause}" for one in checked if one.cause), *filter(None, [fault])
        )

    def _task(self) -> VerificationTask:
        question, given = self.question, self.given
        return VerificationTask(
            [*(text for speaker, text in given.conversation if speaker == "customer"), given.message],
            QuoteFinder(self.sources),
            None if question.is_other_language else question.language,
            question.index.zones.names_in(given.message),
            [finding.best.passage for finding in question.evidence.answers],
        )
