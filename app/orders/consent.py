"""Whether a reply to the order dialog's question is a yes, a no, or neither."""

from dataclasses import dataclass, replace
from functools import cached_property

from app import thresholds
from app.inference.classifier import Classifier
from app.language.parts import shorten
from app.language.words import WORD, for_model
from app.orders import parsing
from app.orders.parsing import says
from app.orders.product_facts import denies_a_condition, in_so_many_words
from app.orders.slots import CANCEL, IDENTITY_SLOTS, RETURN, WITHDRAW
from app.orders.typed_message import TypedMessage

_CLAUSES_READ = 4


@dataclass
class ConsentReader:
    classifier: Classifier
    message: TypedMessage

    @property
    def leaning_to_yes(self) -> float:
        return max((shares["yes"] for shares in self._shares), default=0)

    def read(self) -> bool | None:
        message = self.message
        state, text = message.state, for_model(message.words)
        if not (state and self._shares) or message.names_another_order:
            return None
        if "?" in message.words:
            # A no may follow a question. A yes must wait for the answer.
            rest = message.words.rpartition("?")[2]
            after = replace(self, message=TypedMessage(rest, for_model(rest), state))
            return False if WORD.search(rest) and after.read() is False else None
        if message.is_question:
            return None
        whole, *clauses = self._shares
        if state.tool in (CANCEL, WITHDRAW):
            if parsing.DOES_NOT_UNDO.search(text):
                return False
            if state.tool == WITHDRAW and says("stays", text) and not says("return_request", text):
                whole = clauses[0] if clauses else whole  # Keeping the product is no objection.
        if state.awaiting != "confirm":
            is_off = any(one["no"] >= thresholds.CONSENTS for one in (whole, *clauses[:1]))
            lacks_it = state.awaiting in (*IDENTITY_SLOTS, "code") and says("asks_why", text)
            is_an_answer = lacks_it or state.awaiting == "seal" or denies_a_condition(text)
            is_an_answer |= state.awaiting == "condition" and bool(in_so_many_words([text]))
            return False if is_off and not is_an_answer else None
        objects = any(one["no"] >= thresholds.CONSENTS for one in clauses) or says("on_condition", text)
        if not objects and max(one["yes"] for one in (whole, *clauses)) >= thresholds.CONSENTS:
            return True
        opens_with_no = bool(clauses) and clauses[0]["no"] >= thresholds.CONSENTS
        opens_with_no |= any(map(parsing.NO.fullmatch, parsing.clauses_of(message.words)))
        gives_up = state.tool == RETURN and says("stays", text)
        return False if whole["no"] >= thresholds.SLOT_IN_REPLY or opens_with_no or gives_up else None

    @cached_property
    def _shares(self) -> list[dict[str, float]]:
        """For the whole message, and then each clause."""
        message = self.message
        if not (message.state and message.awaiting):
            return []
        words = message.words.replace(message.number, "") if message.number else message.words
        texts = [for_model(shorten(words)), *parsing.clauses_of(words)[:_CLAUSES_READ]]
        texts = [parsing.NO_OBJECTION.sub("ok", text) for text in texts]
        if message.state.tool in (CANCEL, WITHDRAW):  # Here "cancel it" is a yes.
            texts = [parsing.UNDOES.sub("confirm", text) for text in texts]
        if message.state.tool == WITHDRAW and parsing.YES.match(texts[0]):
            texts = [parsing.DROPS_IT.sub("confirm", text) for text in texts]
        return [*map(self.classifier.classify, texts)]
