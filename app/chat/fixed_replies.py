"""The reply to a message that neither the documents nor an order answers."""

from dataclasses import replace

from babel.lists import format_list

from app import thresholds
from app.answering.answerer import Evidence
from app.answering.excerpts import choose_excerpts
from app.answering.quoting import quote
from app.chat.context import TurnContext
from app.chat.intent import ESCALATIONS, phrase_for
from app.domain.reply import SERIOUS, Outcome, Reason, Reply
from app.inference.router import Intent
from app.language.wording import Wording, language_name
from app.locales import LANGUAGES, Language
from app.retrieval.hit import Hit


def fixed_reply(turn: TurnContext, wording: Wording) -> Reply:
    reply = _in_own_phrases(turn, wording)
    if not (words := turn.referral and turn.referral.text):
        return reply
    # Advice on safety or fraud is never left to a model.
    kept = [reply.answer] if reply.reason in SERIOUS else []
    return replace(reply, answer="\n\n".join([words, *kept]))


def _in_own_phrases(turn: TurnContext, wording: Wording) -> Reply:
    intent, language, evidence = turn.intent.kind, turn.language, turn.evidence or Evidence()
    # A customer is refused only when there is little doubt.
    is_question = intent is Intent.QUESTION or (intent is Intent.OVERRIDE and not turn.intent.is_sure)
    if intent is Intent.OFF_TOPIC:
        is_near = any(hit.similarity >= thresholds.NEAR_A_PAGE for hit in evidence.hits)
        is_question = not turn.intent.is_sure and (
            is_near or turn.intent.probability < thresholds.SURELY_OFF_TOPIC
        )
    if reason := ESCALATIONS.get(intent):
        return Reply(Outcome.HANDOFF, wording.say(phrase_for(intent), language), reason=reason)
    if turn.is_other_language and not turn.referral:
        names = format_list([language_name(one, language) for one in LANGUAGES], "or", language)
        text = wording.say("other_language", language, languages=names)
        return Reply(Outcome.HANDOFF, text, reason=Reason.NOT_COVERED, offers_person=True)
    if is_question:
        reply = _not_covered(evidence.hits[0] if evidence.hits else None, language, wording)
        return replace(reply, suggestions=evidence.suggestions(turn.analysis.index))
    outcome = Outcome.DECLINED if intent in (Intent.OFF_TOPIC, Intent.OVERRIDE) else Outcome.CHAT
    return Reply(outcome, wording.say(phrase_for(intent), language))


def incident_reply(turn: TurnContext, evidence: Evidence, wording: Wording) -> Reply:
    reply = fixed_reply(turn, wording)
    if not evidence.answers:
        return reply
    page = quote(choose_excerpts(evidence.answers, turn.analysis.index))
    text = "\n\n".join([reply.answer, wording.say("page_may_help", turn.language), page.text])
    return replace(reply, answer=text, citations=page.citations)


def _not_covered(nearest: Hit | None, language: Language, wording: Wording) -> Reply:
    text = wording.say("not_covered", language)
    if nearest and nearest.similarity >= thresholds.WORTH_A_LINK and (page := nearest.passage.document).url:
        text += f"\n\n{wording.say('nearest_page', language, title=page.title, url=page.url)}"
    confidence = nearest.confidence if nearest else 0.0
    return Reply(Outcome.HANDOFF, text, confidence, Reason.NOT_COVERED, offers_person=True)
