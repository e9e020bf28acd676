"""Words a decision as a reply, from the phrasebook and the documents."""

from dataclasses import dataclass, replace

from app.answering.quoting import Answer, choose_excerpts, quote
from app.assistant.decision import Decision
from app.assistant.phrasebook import Phrasebook
from app.assistant.reply import History, Outcome, Reason, Reply
from app.inference.router import Intent
from app.language.detection import Language

REASONS = {
    Intent.PERSON: Reason.CUSTOMER_REQUEST,
    Intent.SAFETY: Reason.SAFETY,
    Intent.LEGAL: Reason.LEGAL,
    Intent.FRAUD: Reason.FRAUD,
}
_NEAR_ENOUGH_TO_LINK = 0.45


@dataclass(frozen=True)
class Composer:
    phrases: Phrasebook
    decision: Decision
    document_language: Language

    def without_a_model(self) -> Reply:
        intent = self.decision.route.intent
        if self.decision.answers:
            return self._quoted()
        if reason := REASONS.get(intent):
            return Reply(Outcome.HANDOFF, self._say(reason), reason=reason)
        if self.decision.is_other_language:
            return Reply(
                Outcome.HANDOFF, self._say("other_language"), 0.0, Reason.NOT_COVERED, offers_person=True
            )
        # A customer is refused only when there is little doubt.
        if intent is Intent.QUESTION or (intent is Intent.OVERRIDE and not self.decision.route.is_sure):
            return self.not_covered()
        outcome = Outcome.DECLINED if intent in (Intent.OFF_TOPIC, Intent.OVERRIDE) else Outcome.CHAT
        return Reply(outcome, self._say(Intent.THANKS if intent is Intent.AGREEMENT else intent))

    def answered(self, answer: Answer) -> Reply:
        text = answer.text + (
            f"\n\n{self._say('partly_covered')}" if self.decision.has_unanswered_part else ""
        )
        return Reply(
            Outcome.ANSWERED,
            text,
            self.decision.confidence,
            citations=answer.citations,
            sources=tuple(passage.text_in_context for passage in answer.passages),
            is_partial=self.decision.has_unanswered_part,
        )

    def not_covered(self) -> Reply:
        text = self._say("not_covered")
        nearest = self.decision.retrieved[0] if self.decision.retrieved else None
        if nearest and nearest.similarity >= _NEAR_ENOUGH_TO_LINK and (page := nearest.passage.document).url:
            text += f"\n\n{self._say('nearest_page', title=page.title, url=page.url)}"
        confidence = nearest.confidence if nearest else 0.0
        return Reply(Outcome.HANDOFF, text, confidence, Reason.NOT_COVERED, offers_person=True)

    def with_regard_to_mood(self, reply: Reply, message: str, history: History) -> Reply:
        """Anger, or a second failure in a row, brings the offer of a person forward."""
        fails_again = history.has_just_failed and reply.reason is Reason.NOT_COVERED
        fails_again |= history.marked_down > 1 and reply.outcome is Outcome.ANSWERED
        is_angry = self.decision.is_angry and self.decision.route.intent is not Intent.OVERRIDE
        if not (is_angry or fails_again) or self.decision.is_other_language:
            return reply
        reply = replace(reply, is_frustrated=True)
        if reply.outcome is Outcome.ANSWERED:
            offer = "" if self.decision.has_unanswered_part else f"\n\n{self._say('sorry_for_the_trouble')}"
            return replace(reply, answer=reply.answer + offer, offers_person=bool(offer))
        # Anger alone reads a little like a request for a person.
        only_vents = is_angry and reply.reason is Reason.CUSTOMER_REQUEST and self.decision.route.is_guess
        if reply.reason in REASONS.values() and not only_vents:
            return reply
        text = self._say("frustration")
        return replace(
            reply,
            outcome=Outcome.HANDOFF,
            answer=text,
            reason=Reason.FRUSTRATION,
            is_venting=is_angry and "?" not in message,
            offers_person=True,
        )

    def _quoted(self) -> Reply:
        answer = quote(choose_excerpts(self.decision.answers))
        if self.decision.language != self.document_language:
            answer = replace(answer, text=f"{self._say('quote_in_other_language')}\n\n{answer.text}")
        return self.answered(answer)

    def _say(self, key: str, **values: str) -> str:
        return self.phrases.say(key, self.decision.language, **values)
