"""What kind of message this is, whether it leans on the one before, and how much it asks for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from app import thresholds
from app.inference.classifier import Classifier
from app.inference.embedder import Embedder
from app.locales import cue

_DANGER = re.compile(rf"\b{cue('danger')}\b")
_SELF_HARM = re.compile(rf"\b{cue('intends_self_harm')}\b")


class Intent(StrEnum):
    """Each has a file of examples in training/data/routes."""

    QUESTION = "question"
    PERSON = "person"
    SELF_HARM = "self_harm"
    SAFETY = "safety"
    LEGAL = "legal"
    FRAUD = "fraud"
    OVERRIDE = "override"
    OFF_TOPIC = "off_topic"
    GREETING = "greeting"
    THANKS = "thanks"
    GOODBYE = "goodbye"
    IDENTITY = "identity"
    SMALL_TALK = "small_talk"
    AGREEMENT = "agreement"


@dataclass(frozen=True)
class RouterScores:
    intents: Mapping[Intent, float]
    # The probability that the message cannot be understood alone.
    is_follow_up: float
    # The probability that it asks for a whole topic, list or procedure, and not for one fact.
    is_broad: float


class Router:
    def __init__(self, encoder: Embedder, embedder: Embedder) -> None:
        self._classifiers = [
            Classifier(name, encoder, embedder) for name in ("intents", "follow-ups", "breadth")
        ]
        # A turn asks several things about one text, and the next turn asks again.
        self.read = lru_cache(1024)(self._read)

    def _read(self, text: str) -> RouterScores:
        intents, follow_up, breadth = (classifier.classify(text) for classifier in self._classifiers)
        if _DANGER.search(text):  # A missed fire costs far more than a false alarm.
            intents[Intent.SAFETY] *= thresholds.SAFETY_ODDS_WITH_A_DANGER_WORD
        if _SELF_HARM.search(text):  # Said outright, it must not depend on what else the message is about.
            intents = dict.fromkeys(intents, 0.0) | {Intent.SELF_HARM: 1.0}
        total = sum(intents.values())
        return RouterScores(
            {intent: intents[intent] / total for intent in Intent}, follow_up["leaning"], breadth["broad"]
        )
