"""What a message says about an order, read with the local models."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from app import thresholds
from app.domain.order_state import Address, Mention, OrderDialogState, Statement
from app.guards.payment import REMOVED
from app.inference.models import Models
from app.language.parts import is_question, shorten
from app.language.sentences import split_sentences
from app.language.words import WORD, for_model, tidy
from app.orders import parsing
from app.orders.addresses import address_in, corrected
from app.orders.mentions import MentionReader, applied
from app.orders.parsing import says
from app.orders.product_facts import denies_a_condition

# The local classifier's labels.
TRACK, LOOK_UP, RETURN, MISSING = "shipping_status", "look_up_order", "create_return", "missing_item"
CANCEL, REDIRECT, STATUS, WITHDRAW = "cancel_order", "change_address", "request_status", "withdraw_request"
PRODUCT, OTHER = "check_product", "other"
IDENTITY_SLOTS = ("order", "email", "order_and_email")
# In the middle of a dialog, a message turns to one of these only if it has such a word.
_CUES = {RETURN: "returning", CANCEL: "undoes", REDIRECT: "address", MISSING: "missing", WITHDRAW: "undoes"}
_WITH_ITS_CUE, _WITHOUT, _SMOOTHING = 4, 0.4, 0.02
_FEW_WORDS, _SENTENCES_READ, _STATEMENT_CHARACTERS = 4, 4, 600


@dataclass(frozen=True)
class Slots:
    statement: Statement
    # The likeliest action, and the probability that the message asks for any.
    tool: str
    likelihood: float
    number: str | None = None
    email: str | None = None
    code: str | None = None
    address: Address | None = None
    # The key of one of the orders that were listed.
    choice: str | None = None
    consent: bool | None = None
    # The local classifier's share for a yes, which a language model cannot do without.
    leaning_to_yes: float = 0
    is_question: bool = False
    # It gives a number or an address, and little else.
    is_bare: bool = False
    # It gives what was asked for, corrects what was given, or calls it off.
    continues: bool = False
    # It neither does that nor asks anything itself.
    is_remark: bool = False


@dataclass
class SlotExtractor:
    models: Models
    message: str
    # The message as the models read it.
    gist: str
    state: OrderDialogState | None

    def slots(self) -> Slots:
        tool, likelihood = self._action()
        turns = bool(self.state and tool != self.state.tool and likelihood >= thresholds.ORDER_SURE)
        turns = turns and self._may_turn_to(tool)
        consent = None if turns else self._consent()
        is_asked_again = bool(self._awaiting) and likelihood >= thresholds.ORDER_SURE and not self.is_question
        continues = not turns and (is_asked_again or self._continues(consent))
        if self.state and not turns and (self._awaiting or likelihood >= thresholds.ORDER_SURE):
            tool = self.state.tool
        if self._awaiting and not (turns or continues or self.number):
            likelihood = 0  # It is an aside, and must not start the action afresh.
        return Slots(
            self.statement,
            self.state.tool if self.state and continues else tool,
            likelihood,
            self.number,
            self.email,
            self._code,
            self._address,
            self._choice,
            consent,
            max((shares["yes"] for shares in self._consents), default=0),
            self.is_question,
            self._is_bare,
            continues,
        )

    @cached_property
    def _message(self) -> str:
        return tidy(re.sub(r"(?<=\w)\s*\n", ", ", REMOVED.sub("", self.message)))

    @property
    def _awaiting(self) -> str | None:
        return self.state.awaiting if self.state else None

    @cached_property
    def is_question(self) -> bool:
        text = self._message
        if self._awaiting and "?" not in text:
            # In a reply, a clause that opens with a verb has only lost its subject: "it leaks, did at once".
            text = "" if self._awaiting == "item" else re.split(r"[,.;!]", text)[0]
        return len(text.split()) >= _FEW_WORDS and is_question(text) and not says("asks_us", self._message)

    @cached_property
    def number(self) -> str | None:
        message = self._message
        for taken in filter(None, [self._address.postcode if self._address else None, self._code]):
            message = re.sub(rf"(?<![\w#-]){re.escape(taken)}\b", "", message)
        was_asked_for = self._awaiting in ("order", "order_and_email") and not self.is_question
        number = parsing.number_in(message, was_asked_for)
        # The rest of an address, or a slip in a code, is no order's number.
        return None if number and number.isdigit() and self._awaiting in ("address", "code") else number

    @cached_property
    def email(self) -> str | None:
        return parsing.email_in(self._message)

    @cached_property
    def _code(self) -> str | None:
        return parsing.code_in(self._message) if self._awaiting == "code" else None

    @cached_property
    def _address(self) -> Address | None:
        # As it was typed, since tidying would turn "2º" into "2o".
        message = " ".join(re.sub(r"(?<=\w)\s*\n", ", ", self.message).split())
        if (whole := address_in(message)) or not (self.state and self.state.tool == REDIRECT):
            return whole
        if self.state.address and self._awaiting == "confirm" and not self.is_question:
            return corrected(self.state.address, message)
        # The street may have come in one message, and the town in the next.
        earlier = [one.text for one in self.state.unread[-1:] if one.awaiting == self._awaiting == "address"]
        return address_in(", ".join([*earlier, message])) if earlier else None

    @cached_property
    def statement(self) -> Statement:
        text = shorten(parsing.without_details(self._message, None))
        for number in parsing.numbers_in(text) if self._awaiting != "address" else ():
            text = text.replace(number, ",")
        asked = self.state.awaiting if self.state else None
        return Statement(text=text[:_STATEMENT_CHARACTERS], awaiting=asked)

    @cached_property
    def text(self) -> str:
        plain = parsing.without_details(self._message, self.number)
        # The gist has been embedded already, but it has lost any order number.
        return self.gist if plain == self._message else for_model(shorten(plain))

    @cached_property
    def _is_bare(self) -> bool:
        room = _FEW_WORDS if self.state else _FEW_WORDS // 2
        words = WORD.findall(parsing.without_details(self._message, self.number))
        has_a_verb = any(says(name, self._message) for name in _CUES.values())
        return bool(self.number or self.email) and len(words) <= room and not has_a_verb

    def _action(self) -> tuple[str, float]:
        if not WORD.search(self.text):
            return TRACK, 0.0
        is_own = self.number or self.state or any(says(name, self._message) for name in ("my", "asked_for"))
        if is_own and self._has_its_cue(STATUS) and not self._has_its_cue(WITHDRAW):
            return STATUS, thresholds.ORDER_SURE
        if undone := self._plainly_undone(bool(is_own)):
            return undone, thresholds.ORDER_SURE
        readings = [*map(self.models.order_intents.classify, self._readings())]
        likelihood = 1 - min(one[OTHER] for one in readings)
        shares = {tool: max(one[tool] for one in readings) for tool in readings[0] if tool != OTHER}
        if any(says("wants_to_return", clause) for clause in self._meant):
            likelihood = max(likelihood, thresholds.ORDER_LIKELY)
        clauses = parsing.clauses_of(self._message)
        denied = [clause for clause in clauses if parsing.DOES_NOT_UNDO.search(clause)]
        if denied and not any(
            parsing.UNDOES.search(c) or says("stays", c) for c in clauses if c not in denied
        ):
            shares[STATUS] += shares.pop(WITHDRAW)
            likelihood -= shares.pop(CANCEL)
        # The classifier blurs the actions, which their own verbs tell apart.
        cued = [name for name in shares if self._has_its_cue(name)]
        tool = max(shares, key=lambda name: (shares[name] + _SMOOTHING) * _weight_of(name, cued))
        if tool == MISSING and tool in cued and likelihood >= thresholds.ORDER_POSSIBLE:
            return tool, max(likelihood, thresholds.ORDER_LIKELY)
        is_plain = tool in cued
        needed = thresholds.ORDER_WITH_PROOF if self.number else thresholds.ORDER_LIKELY
        is_backed = is_plain and likelihood >= needed and (self.number or not self.is_question)
        return tool, max(likelihood, thresholds.ORDER_SURE) if is_backed else likelihood

    @cached_property
    def _meant(self) -> list[str]:
        """The clauses, less those that say what the customer does not want."""
        return [c for c in parsing.clauses_of(self._message) if not parsing.DOES_NOT_ACT.search(c)]

    def _plainly_undone(self, is_own: bool) -> str | None:
        """The action of a message that says to undo something, in so many words."""
        if self._awaiting or parsing.ASKS_HOW.search(self.text):
            return None
        clauses = [c for c in self._meant if not (says("has_been", c) or says("on_condition", c))]
        if is_own and any(map(parsing.UNDOES_A_REQUEST.search, clauses)):
            return WITHDRAW
        if any(map(parsing.UNDOES_IT.search, clauses)) and not self.is_question:
            # The dialog puts this right once it knows the order.
            return WITHDRAW if self.state or any(says("returning", c) for c in self._meant) else CANCEL
        is_asked = self.number and not self.is_question and not says("return_request", " ".join(clauses))
        return CANCEL if is_asked and any(map(parsing.UNDOES.search, clauses)) else None

    def _has_its_cue(self, tool: str) -> bool:
        if tool == STATUS:
            return says("progress", self._message) and any(map(parsing.A_REQUEST.search, self._meant))
        if tool == REDIRECT and self.email and self._awaiting in IDENTITY_SLOTS:
            return self._address is not None  # "My address is" leads to the email.
        clauses = [parsing.A_REQUEST.sub("", clause) for clause in self._meant]
        is_about_a_request = bool(self.state) or clauses != self._meant
        has_a_word = tool in _CUES and any(says(_CUES[tool], clause) for clause in clauses)
        return (
            has_a_word
            or (tool == MISSING and says("missing", self._message))
            or (tool == REDIRECT and self._address is not None)
            or (tool == WITHDRAW and says("stays", self._message) and is_about_a_request)
        )

    def _readings(self) -> list[str]:
        """A request is lost in a story, or beside one that is taken back, so its parts are read too."""
        plain = parsing.without_details(self._message, self.number)
        clauses = parsing.clauses_of(plain)
        meant = [clause for clause in clauses if not parsing.DOES_NOT_ACT.search(clause)]
        for text in (for_model(parsing.after_correction(plain)), " ".join(meant)):
            is_shorter = text and len(text.split()) < len(" ".join(clauses).split()) - 1
            if text != " ".join(meant) and not any(says(name, text) for name in _CUES.values()):
                continue  # It corrects a detail, and not the request.
            if is_shorter and self.models.order_intents.classify(text)[OTHER] < 1 - thresholds.ORDER_SURE:
                return [text]
        sentences = split_sentences(plain)
        # A question says what the customer wants now, whatever they said before it.
        asked = (
            [s for s in sentences if is_question(s)] or sentences
            if 1 < len(sentences) <= _SENTENCES_READ
            else []
        )
        telling = (text for text in map(for_model, asked) if len(re.findall(r"[^\W\d]+", text)) > 1)
        return [self.text, *telling]

    def _may_turn_to(self, tool: str) -> bool:
        """An answer can read like a request: "it's broken", "yes, cancel it", "I'll keep the fan"."""
        assert self.state
        own, awaiting = self.state.tool, self.state.awaiting
        if not awaiting:
            return not (self._mentions and own == RETURN and parsing.adds(self._message) and tool != MISSING)
        has_its_cue = self._has_its_cue(tool)
        if self.is_question and tool in _CUES and not (self.number or says("corrects", self._message)):
            return False
        if awaiting in IDENTITY_SLOTS:
            asks = self.is_question or says("asks_where", self._message)
            return has_its_cue if tool in _CUES else asks and not (self.number or self.email or self._choice)
        if tool in (CANCEL, WITHDRAW):
            return has_its_cue and tool == CANCEL and own == REDIRECT and says("order", self._message)
        if tool in (TRACK, LOOK_UP, STATUS, PRODUCT):
            return self.is_question and not self._mentions
        return has_its_cue and own != WITHDRAW

    def _continues(self, consent: bool | None) -> bool:
        if not (state := self.state):
            return False
        if self._code or self._choice or (self._address and state.tool == REDIRECT):
            return True
        if self.number or self.email:
            is_a_correction = state.awaiting and (not self.is_question or says("corrects", self._message))
            if is_a_correction or (self._is_bare and (self.number or state.awaiting)):
                return True
        if not state.awaiting:
            # After a refusal they may correct themselves, and after a request add to it.
            is_more = parsing.adds(self._message) or (state.lines and not self.is_question)
            return state.tool == RETURN and self._changes_the_lines and bool(is_more)
        if self.is_question and consent is None:
            return self._changes_the_lines and any(says(name, self._message) for name in ("adds", "only"))
        is_about_the_address = state.awaiting == "address" and re.search(r"\d", self._message)
        is_about_the_code = state.awaiting == "code" and (
            says("resend", self._message) or self.text.isdigit()
        )
        return bool(consent is not None or self._mentions or is_about_the_address or is_about_the_code)

    @cached_property
    def _mentions(self) -> list[Mention]:
        state = self.state
        if (
            not (state and state.products and state.tool in (RETURN, WITHDRAW))
            or state.awaiting in IDENTITY_SLOTS
        ):
            return []
        is_withdrawing = state.tool == WITHDRAW
        reader = MentionReader(
            self.models, state.products, state.language, is_withdrawing, not is_withdrawing
        )
        return reader.read(self.statement)

    @property
    def _changes_the_lines(self) -> bool:
        lines = list(self.state.lines) if self.state else []
        return applied(lines, self._mentions, None, adds=True) != lines

    @cached_property
    def _choice(self) -> str | None:
        if (
            not (self.state and self._awaiting == "order" and self.state.choices)
            or self.is_question
            or self.number
        ):
            return None
        reader = MentionReader(self.models, self.state.choices, self.state.language, reads_facts=False)
        keys = [mention.key for mention in reader.read(self.statement) if mention.role != "drop"]
        return keys[0] if len(keys) == 1 else None

    @cached_property
    def _consents(self) -> list[dict[str, float]]:
        """For the whole message, and then each clause."""
        if not (self.state and self._awaiting):
            return []
        texts = [for_model(shorten(self._message)), *parsing.clauses_of(self._message)[:_SENTENCES_READ]]
        texts = [parsing.NO_OBJECTION.sub("ok", text) for text in texts]
        if self.state.tool in (CANCEL, WITHDRAW):  # Here "cancel it" is a yes.
            texts = [parsing.UNDOES.sub("confirm", text) for text in texts]
        return [*map(self.models.consent.classify, texts)]

    def _consent(self) -> bool | None:
        state, text = self.state, for_model(self._message)
        if not (state and self._consents) or self.number:
            return None
        if self.is_question or "?" in self._message:
            # A no may follow a question. A yes must wait for the answer.
            rest = self._message.rpartition("?")[2]
            is_followed = "?" in self._message and WORD.search(rest)
            after = replace(self, message=rest, gist=for_model(rest))._consent() if is_followed else None
            return False if after is False else None
        whole, *clauses = self._consents
        if state.tool in (CANCEL, WITHDRAW):
            if parsing.DOES_NOT_UNDO.search(text):
                return False
            if state.tool == WITHDRAW and says("stays", text) and not says("return_request", text):
                whole = clauses[0] if clauses else whole  # Keeping the product is no objection.
        if state.awaiting != "confirm":
            is_off = max(
                one["no"] for one in (whole, *clauses[:1])
            ) >= thresholds.CONSENTS and not denies_a_condition(text)
            lacks_it = state.awaiting in (*IDENTITY_SLOTS, "code") and says("asks_why", text)
            return False if is_off and state.awaiting != "seal" and not lacks_it else None
        objects = any(one["no"] >= thresholds.CONSENTS for one in clauses) or says("on_condition", text)
        if state.tool == WITHDRAW and parsing.YES.match(text) and not says("on_condition", text):
            objects = says("says_no", text)  # "Yes, drop it" is no objection here.
        if not objects and max(one["yes"] for one in (whole, *clauses)) >= thresholds.CONSENTS:
            return True
        opens_with_no = bool(clauses) and clauses[0]["no"] >= thresholds.CONSENTS
        opens_with_no |= any(map(parsing.NO.fullmatch, parsing.clauses_of(self._message)))
        gives_up = state.tool == RETURN and says("stays", text)
        return False if whole["no"] >= thresholds.SLOT_IN_REPLY or opens_with_no or gives_up else None


def _weight_of(tool: str, cued: Sequence[str]) -> float:
    if cued:
        return _WITH_ITS_CUE if tool in cued else _WITHOUT
    # What is missing is told in too many ways for a list of words.
    return _WITHOUT if tool in _CUES and tool != MISSING else 1
