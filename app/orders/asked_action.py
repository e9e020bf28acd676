"""Which order action a message asks for, by the local classifier and the actions' own verbs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from app import thresholds
from app.inference.classifier import Classifier
from app.language.parts import is_question
from app.language.sentences import split_sentences
from app.language.words import WORD, for_model
from app.orders import parsing
from app.orders.parsing import says
from app.orders.slots import CANCEL, IDENTITY_SLOTS, MISSING, OTHER, REDIRECT, RETURN, STATUS, TRACK, WITHDRAW
from app.orders.typed_message import TypedMessage

# In the middle of a dialog, a message turns to one of these only if it has such a word.
CUES = {RETURN: "returning", CANCEL: "undoes", REDIRECT: "address", MISSING: "missing", WITHDRAW: "undoes"}
_WITH_ITS_CUE, _WITHOUT, _SMOOTHING = 4, 0.4, 0.02
_SENTENCES_READ, _PLAIN_SHARE = 4, 0.5


@dataclass
class ActionReader:
    classifier: Classifier
    message: TypedMessage

    def read(self) -> tuple[str, float]:
        """The likeliest action, and the probability that the message asks for any."""
        message = self.message
        if not WORD.search(message.text):
            return TRACK, 0.0
        if stated := self._stated():
            return stated, thresholds.ORDER_SURE
        shares, likelihood = self._classified()
        # The classifier blurs the actions, which their own verbs tell apart.
        cued = [name for name in shares if self.has_its_cue(name)]
        tool = max(shares, key=lambda name: (shares[name] + _SMOOTHING) * _weight_of(name, cued))
        if self._is_about_a_known_order and cued == [REDIRECT] and message.address:
            return REDIRECT, thresholds.ORDER_SURE
        if any(says("wants_to_return", clause) for clause in self._meant) or (
            self._is_about_a_known_order and cued == [RETURN]
        ):
            likelihood = max(likelihood, thresholds.ORDER_LIKELY)
        if tool == MISSING and tool in cued and likelihood >= thresholds.ORDER_POSSIBLE:
            return tool, max(likelihood, thresholds.ORDER_LIKELY)
        if tool not in cued and shares[tool] < _PLAIN_SHARE and not (message.number or message.state):
            return tool, min(likelihood, thresholds.ORDER_LIKELY)
        needed = thresholds.ORDER_WITH_PROOF if message.number else thresholds.ORDER_LIKELY
        is_backed = tool in cued and likelihood >= needed and (message.number or not message.is_question)
        return tool, max(likelihood, thresholds.ORDER_SURE) if is_backed else likelihood

    @property
    def _is_about_a_known_order(self) -> bool:
        message = self.message
        return bool(message.number or (message.state and not message.awaiting)) and not message.is_question

    def _stated(self) -> str | None:
        message = self.message
        is_own = bool(message.number or message.state) or any(
            says(n, message.words) for n in ("my", "asked_for")
        )
        if is_own and self.has_its_cue(STATUS) and not self.has_its_cue(WITHDRAW):
            return STATUS
        for clause in parsing.clauses_of(message.words) if not message.awaiting else ():
            # They no longer want "that return", or "to cancel". With both, it is the withdrawal that is off.
            names_one = bool(parsing.A_REQUEST.search(clause)) != bool(
                is_own and parsing.UNDOES.search(clause)
            )
            if names_one and says("any_more", clause) and says("does_not_want", clause):
                return WITHDRAW
        return self._plainly_undone(is_own)

    def _classified(self) -> tuple[dict[str, float], float]:
        readings = [*map(self.classifier.classify, self._readings())]
        likelihood = 1 - min(one[OTHER] for one in readings)
        shares = {tool: max(one[tool] for one in readings) for tool in readings[0] if tool != OTHER}
        clauses = parsing.clauses_of(self.message.words)
        others = [clause for clause in clauses if not parsing.DOES_NOT_UNDO.search(clause)]
        if others != clauses and not any(parsing.UNDOES.search(c) or says("stays", c) for c in others):
            shares[STATUS] += shares.pop(WITHDRAW)
            likelihood -= shares.pop(CANCEL)
        # "Not all three, only two" denies a part of the action.
        denied = [c for c in clauses if c not in self._meant and not says("each", c)]
        for tool in (RETURN, REDIRECT, MISSING):
            if any(says(CUES[tool], clause) for clause in denied) and not self.has_its_cue(tool):
                del shares[tool]
        return shares, likelihood

    @cached_property
    def _meant(self) -> list[str]:
        """The clauses, less those that say what the customer does not want."""
        return [c for c in parsing.clauses_of(self.message.words) if not parsing.DOES_NOT_ACT.search(c)]

    def _plainly_undone(self, is_own: bool) -> str | None:
        """The action of a message that says to undo something, in so many words."""
        message = self.message
        if message.awaiting or parsing.ASKS_HOW.search(message.text):
            return None
        clauses = [c for c in self._meant if not says("has_been", c)]
        clauses = clauses if message.state else [c for c in clauses if not says("on_condition", c)]
        if is_own and any(map(parsing.UNDOES_A_REQUEST.search, clauses)):
            return WITHDRAW
        if any(map(parsing.UNDOES_IT.search, clauses)) and not message.is_question:
            # The dialog puts this right once it knows the order.
            return WITHDRAW if message.state or any(says("returning", c) for c in self._meant) else CANCEL
        is_asked = (
            message.number and not message.is_question and not says("return_request", " ".join(clauses))
        )
        return CANCEL if is_asked and any(map(parsing.UNDOES.search, clauses)) else None

    def has_its_cue(self, tool: str) -> bool:
        message = self.message
        if tool == STATUS:
            return says("progress", message.words) and any(map(parsing.A_REQUEST.search, self._meant))
        if tool == REDIRECT and message.email and message.awaiting in IDENTITY_SLOTS:
            return message.address is not None  # "My address is" leads to the email.
        clauses = [parsing.A_REQUEST.sub("", clause) for clause in self._meant]
        is_about_a_request = bool(message.state and not message.awaiting) or clauses != self._meant
        has_a_word = tool in CUES and any(says(CUES[tool], clause) for clause in clauses)
        return (
            has_a_word
            or (
                tool == MISSING
                and says("missing", message.words)
                and not says("nothing_missing", message.words)
            )
            or (tool == REDIRECT and message.address is not None)
            or (tool == WITHDRAW and says("stays", message.words) and is_about_a_request)
        )

    def _readings(self) -> list[str]:
        """A request is lost in a story, or beside one that is taken back, so its parts are read too."""
        plain = parsing.without_details(self.message.words, self.message.number)
        clauses = parsing.clauses_of(plain)
        meant = [clause for clause in clauses if not parsing.DOES_NOT_ACT.search(clause)]
        for text in (for_model(parsing.after_correction(plain)), " ".join(meant)):
            is_shorter = text and len(text.split()) < len(" ".join(clauses).split()) - 1
            if text != " ".join(meant) and not any(says(name, text) for name in CUES.values()):
                continue  # It corrects a detail, and not the request.
            if is_shorter and self.classifier.classify(text)[OTHER] < 1 - thresholds.ORDER_SURE:
                return [text]
        sentences = split_sentences(plain)
        # A question says what the customer wants now, whatever they said before it.
        asked = (
            [s for s in sentences if is_question(s)] or sentences
            if 1 < len(sentences) <= _SENTENCES_READ
            else []
        )
        telling = (text for text in map(for_model, asked) if len(re.findall(r"[^\W\d]+", text)) > 1)
        return [self.message.text, *telling]


def _weight_of(tool: str, cued: Sequence[str]) -> float:
    if cued:
        return _WITH_ITS_CUE if tool in cued else _WITHOUT
    # What is missing is told in too many ways for a list of words.
    return _WITHOUT if tool in CUES and tool != MISSING else 1
