"""Follows what staff have taught, ahead of the documents and of all routing but safety."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from app import thresholds
from app.answering.answerer import Answer, Evidence, Finding
from app.answering.excerpts import Excerpt, choose_excerpts, paragraphs
from app.answering.guidance_chooser import GuidanceChooser
from app.chat.context import TurnContext
from app.chat.intent import ESCALATIONS, DetectedIntent
from app.chat.search import MAX_QUESTIONS, question_of, retrieve
from app.domain.reply import Citation, Link, Outcome, Reason, Reply
from app.inference.models import Models
from app.inference.router import Intent
from app.knowledge.written_answer import as_plain_text, links_in
from app.language.wording import Wording, language_name
from app.retrieval.guidance import GuidanceFinder, Match, as_example
from app.retrieval.retriever import HybridSearch
from app.retrieval.sections import Section

_MAX_SUGGESTIONS, _SHOWN_TO_A_MODEL = 3, 8


@dataclass(frozen=True)
class StaffGuidance:
    models: Models
    finder: GuidanceFinder
    wording: Wording
    chooser: GuidanceChooser | None

    async def reply(self, turn: TurnContext, model_leads: bool) -> Reply | None:
        if section := turn.analysis.section:
            is_written = section.passages[0].document.is_written_answer
            return self._answered(turn, self._written(turn, section), Evidence()) if is_written else None
        if not (match := await self._match(turn, model_leads)):
            return None
        guidance, turn.trace.guidance, turn.trace.query = (
            match.guidance,
            match.guidance.name,
            match.query.whole,
        )
        if not guidance.section:
            assert guidance.rule
            turn.rule = guidance.rule
            return Reply(Outcome.HANDOFF, self.wording.say("for_a_person", turn.language), reason=Reason.RULE)
        turn.intent, rest = DetectedIntent(Intent.QUESTION), Evidence()
        if len(queries := turn.analysis.queries()) > 1:
            found = await retrieve(turn, self.models)
            others = tuple(finding for finding in found.answers if finding.query != match.query)
            rest = replace(found, answers=others, has_unanswered_part=len(others) < len(queries) - 1)
        if not guidance.rule:
            return self._answered(turn, self._written(turn, guidance.section), rest)
        query, index = replace(match.query, section=guidance.section), turn.analysis.index
        hits = await self.models.executor.run(lambda: HybridSearch(self.models, index, query).run(0))
        return self._answered(turn, None, replace(rest, answers=(Finding(query, tuple(hits)), *rest.answers)))

    def suggest(self, turn: TurnContext) -> None:
        """One that was nearly given is a tap away."""
        reply = turn.reply
        if not (reply and turn.nearly_taught) or turn.order or reply.reason not in (None, Reason.NOT_COVERED):
            return
        if reply.citations or reply.reason:
            offered = dict.fromkeys([turn.nearly_taught, *reply.suggestions])
            turn.reply = replace(reply, suggestions=tuple(offered)[:_MAX_SUGGESTIONS])

    async def _match(self, turn: TurnContext, model_leads: bool) -> Match | None:
        is_in_a_dialog = turn.slots.continues or turn.slots.is_bare
        if turn.urgency is Reason.SAFETY or is_in_a_dialog:
            return None
        with turn.watch.stage("routing"):
            matches = await self.models.executor.run(lambda: self._matches(turn))
        if not matches or matches[0].is_certain:
            return next(iter(matches), None)
        best, needed = matches[0], _score_needed(turn, matches[0])
        if model_leads and self.chooser:
            chosen = await self.chooser.choose(question_of(turn, Evidence(), self.models), matches)
            if chosen is not None:
                return next(iter(chosen), None)
            turn.is_live = True  # The model gets the next chance.
        if best.score >= needed:
            return best
        if best.score >= thresholds.SUGGESTS_GUIDANCE and best.guidance.section and not best.guidance.rule:
            turn.nearly_taught = best.guidance.section.suggestion
        return None

    def _matches(self, turn: TurnContext) -> list[Match]:
        index = turn.analysis.index
        if not self.finder.prepare(index, turn.rules):
            return []
        queries = turn.analysis.queries()[:MAX_QUESTIONS]
        found = [match for query in queries for match in self.finder.matches(index, turn.rules, query)]
        # An example may hold several questions, or more than the message's point.
        whole = replace(queries[0], text=as_example(turn.text, index))
        found += [replace(m, query=queries[0]) for m in self.finder.exactly(index, turn.rules, whole)]
        best = {match.guidance: match for match in sorted(found, key=lambda match: match.score)}
        # A general answer is no reply to a request about one's own order.
        is_about_an_order = turn.slots.number and turn.slots.likelihood >= thresholds.ORDER_SURE
        possible = [match for match in best.values() if not (is_about_an_order and match.answer)]
        if (
            ESCALATIONS.get(turn.intent.kind) is Reason.SAFETY
        ):  # Even a suspicion yields only to a plain match.
            possible = [
                one for one in possible if not one.answer or one.score >= thresholds.GUIDANCE_OVERRULES
            ]
        ranked = sorted(possible, key=lambda match: -match.score)[:_SHOWN_TO_A_MODEL]
        return ranked if ranked and ranked[0].score >= thresholds.GUIDANCE_POSSIBLE else []

    def _written(self, turn: TurnContext, section: Section) -> tuple[Excerpt, Citation]:
        first = section.passages[0]
        document, excerpt = first.document, Excerpt(first, section.sentences)
        # Sentences that speak to an AI are left out of every document.
        body = excerpt.text if turn.snapshot.versions[document.version].injections else document.body.strip()
        links = filter(None, (Link.resolved(*link, None) for link in links_in(body)))
        whole = {
            "quote": document.body.strip(),
            "text": as_plain_text(body),
            "links": tuple(dict.fromkeys(links)),
        }
        return excerpt, excerpt.cite(1).model_copy(update=whole)

    def _answered(self, turn: TurnContext, written: tuple[Excerpt, Citation] | None, rest: Evidence) -> Reply:
        """Staff's own words first, and then what the documents say of the message's other questions."""
        excerpts = choose_excerpts(rest.answers, turn.analysis.index) if rest.answers else []
        start = 2 if written else 1
        texts, citations = paragraphs(excerpts, start), [one.cite(n) for n, one in enumerate(excerpts, start)]
        if written:
            excerpts, citations = [written[0], *excerpts], [written[1], *citations]
            texts = [f"{written[1].text} [1]", *texts]
        answer = Answer(
            "\n\n".join([*self._language_note(turn, excerpts), *texts]),
            tuple(citations),
            tuple(excerpt.as_passage() for excerpt in excerpts),
        )
        reply = question_of(turn, rest, self.models).answered(answer)
        return replace(reply, confidence=thresholds.STAFF_ANSWER_CONFIDENCE)

    def _language_note(self, turn: TurnContext, excerpts: Sequence[Excerpt]) -> list[str]:
        if (written_in := excerpts[0].passage.language) == turn.language:
            return []
        name = language_name(written_in, turn.language)
        return [self.wording.say("quote_in_other_language", turn.language, document_language=name)]


def _score_needed(turn: TurnContext, match: Match) -> float:
    """An answer must be very like the message to keep it from a person whom the router would call."""
    would_escalate = turn.intent.kind in ESCALATIONS and turn.intent.is_sure
    is_contested = match.answer and would_escalate
    is_social = turn.intent.is_sure and not would_escalate
    return thresholds.GUIDANCE_OVERRULES if is_contested or is_social else thresholds.FOLLOWS_GUIDANCE
