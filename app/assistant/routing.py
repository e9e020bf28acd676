"""Decides from the router's probabilities whether a message goes to the documents."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.inference.router import Intent, Reading

# Most pressing first.
ESCALATIONS = (Intent.SAFETY, Intent.FRAUD, Intent.LEGAL, Intent.PERSON)
SOCIAL = (
    Intent.GREETING,
    Intent.THANKS,
    Intent.GOODBYE,
    Intent.IDENTITY,
    Intent.SMALL_TALK,
    Intent.AGREEMENT,
)

_LIKELY = 0.5
_SURE = 0.8
_WORTH_A_PERSON = 0.3


@dataclass(frozen=True)
class Route:
    intent: Intent
    # An unsure route gives way when the documents clearly answer the message.
    is_sure: bool = False
    # Of an escalation.
    probability: float = 0.0
    # The router thinks that something is amiss, but gives no one reason even odds.
    is_guess: bool = False


def choose_route(whole: Reading, stretches: Sequence[Reading]) -> Route:
    for stretch in stretches:
        for intent in ESCALATIONS:
            if stretch.intents[intent] >= _SURE:
                return Route(intent, True, stretch.intents[intent])
    intents = whole.intents
    escalation = sum(intents[intent] for intent in ESCALATIONS)
    if escalation >= _WORTH_A_PERSON and escalation > max(intents[Intent.OVERRIDE], _social(whole)):
        reason = next(intent for intent in ESCALATIONS if intents[intent] >= escalation / len(ESCALATIONS))
        return Route(reason, escalation >= _LIKELY, escalation, intents[reason] < _LIKELY)
    aside = 1 - escalation - intents[Intent.QUESTION]
    if aside < _LIKELY:
        return Route(Intent.QUESTION)
    if _social(whole) >= max(intents[Intent.OVERRIDE], intents[Intent.OFF_TOPIC]):
        return Route(max(SOCIAL, key=lambda intent: intents[intent]), aside >= _SURE)
    if intents[Intent.OVERRIDE] >= intents[Intent.OFF_TOPIC]:
        return Route(Intent.OVERRIDE, intents[Intent.OVERRIDE] >= _SURE)
    # The router cannot know what this shop sells, so the documents always get their say.
    return Route(Intent.OFF_TOPIC)


def _social(reading: Reading) -> float:
    return sum(reading.intents[intent] for intent in SOCIAL)
