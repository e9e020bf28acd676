"""Says what kind of message it is, from the router model's probabilities."""

from collections.abc import Sequence
from dataclasses import dataclass

from app import thresholds
from app.domain.reply import Reason
from app.inference.router import Intent, RouterScores

# Most pressing first.
ESCALATIONS = {
    Intent.SELF_HARM: Reason.SAFETY,
    Intent.SAFETY: Reason.SAFETY,
    Intent.FRAUD: Reason.FRAUD,
    Intent.LEGAL: Reason.LEGAL,
    Intent.PERSON: Reason.CUSTOMER_REQUEST,
}
# A guess is too little for telling somebody to ring a helpline.
_MAY_BE_GUESSED = [intent for intent in ESCALATIONS if intent is not Intent.SELF_HARM]
SOCIAL = (
    Intent.GREETING,
    Intent.THANKS,
    Intent.GOODBYE,
    Intent.IDENTITY,
    Intent.SMALL_TALK,
    Intent.AGREEMENT,
)


@dataclass(frozen=True)
class DetectedIntent:
    kind: Intent
    # An unsure one gives way when the documents clearly answer the message.
    is_sure: bool = False
    # Of an escalation, or of being off topic.
    probability: float = 0.0
    # The router thinks that something is amiss, but gives no one reason even odds.
    is_guess: bool = False


def detect_intent(whole: RouterScores, stretches: Sequence[RouterScores]) -> DetectedIntent:
    for stretch in stretches:
        for intent in ESCALATIONS:
            if stretch.intents[intent] >= thresholds.INTENT_SURE:
                return DetectedIntent(intent, True, stretch.intents[intent])
    intents = whole.intents
    escalation = sum(intents[intent] for intent in ESCALATIONS)
    if escalation >= thresholds.WORTH_A_PERSON and escalation > max(intents[Intent.OVERRIDE], _social(whole)):
        pressing = (intent for intent in ESCALATIONS if intents[intent] >= thresholds.WORTH_A_PERSON)
        reason = next(pressing, max(_MAY_BE_GUESSED, key=intents.__getitem__))
        is_guess = intents[reason] < thresholds.INTENT_LIKELY
        return DetectedIntent(reason, escalation >= thresholds.INTENT_LIKELY, escalation, is_guess)
    aside = 1 - escalation - intents[Intent.QUESTION]
    if aside < thresholds.INTENT_LIKELY:
        return DetectedIntent(Intent.QUESTION)
    if _social(whole) >= max(intents[Intent.OVERRIDE], intents[Intent.OFF_TOPIC]):
        return DetectedIntent(
            max(SOCIAL, key=lambda intent: intents[intent]), aside >= thresholds.INTENT_SURE
        )
    if intents[Intent.OVERRIDE] >= intents[Intent.OFF_TOPIC]:
        return DetectedIntent(Intent.OVERRIDE, intents[Intent.OVERRIDE] >= thresholds.INTENT_SURE)
    # The router cannot know what this shop sells, so the documents always get their say.
    return DetectedIntent(Intent.OFF_TOPIC, probability=intents[Intent.OFF_TOPIC])


def phrase_for(intent: Intent) -> str:
    """The key of the wording that replies to it."""
    if intent is Intent.SELF_HARM:
        return intent
    return ESCALATIONS.get(intent, Intent.THANKS if intent is Intent.AGREEMENT else intent)


def _social(scores: RouterScores) -> float:
    return sum(scores.intents[intent] for intent in SOCIAL)
