"""Understand: the message's language, intent and mood, and what it says about an order."""

from app import thresholds
from app.chat.analysis import MessageAnalysis
from app.chat.context import TurnContext
from app.chat.intent import ESCALATIONS, DetectedIntent
from app.chat.order_slots import read_slots
from app.domain.reply import Reason
from app.inference.models import Models
from app.inference.router import Intent


async def read_subject(turn: TurnContext, models: Models) -> None:
    """A subject is mostly noise, but may be all that tells of a fire."""
    if subject := turn.message.subject:
        index = turn.snapshot.index_for(turn.day)
        intent = await models.executor.run(MessageAnalysis(models.router, index, subject, ()).intent)
        if (
            intent.is_sure
            and not intent.is_guess
            and ESCALATIONS.get(intent.kind) in (Reason.SAFETY, Reason.FRAUD)
        ):
            turn.text, turn.alarm = f"{subject}\n\n{turn.text}", intent


async def understand(turn: TurnContext, models: Models) -> None:
    with turn.watch.stage("routing"):
        await models.executor.run(lambda: _understand(turn, models))
    trace = turn.trace
    trace.route, trace.language, trace.is_angry = turn.intent.kind, turn.language, turn.is_angry


def _understand(turn: TurnContext, models: Models) -> None:
    index = turn.snapshot.index_for(turn.day)
    turn.analysis = analysis = MessageAnalysis(models.router, index, turn.text, turn.earlier)
    turn.language, turn.intent = analysis.language, analysis.intent()
    if turn.alarm and turn.urgency is not Reason.SAFETY:
        turn.intent = turn.alarm
    turn.is_angry = not analysis.section and models.moods.classify(analysis.gist)["angry"] >= thresholds.ANGRY
    read_slots(turn, models)
    if turn.history.person_was_offered and turn.intent.kind is Intent.AGREEMENT and turn.intent.is_sure:
        turn.intent = DetectedIntent(Intent.PERSON, is_sure=True, probability=1.0)
    # An order's number, or a product's name, is in no language.
    elif not (turn.slots.continues or turn.slots.is_bare):
        turn.is_other_language = analysis.detected_language is None
