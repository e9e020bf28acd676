"""Has a language model that leads read a message for the order dialog. It is shown no order."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from app import thresholds
from app.domain.order_state import ALL, Condition, Mention, OrderDialogState
from app.domain.trace import Trace
from app.guards.details import Kind
from app.guards.masking import Masker, Placeholders
from app.inference.models import Models
from app.language.parts import shorten
from app.language.wording import language_name
from app.llm.calls import LLMClient
from app.llm.client import ModelFailure
from app.llm.reading import object_schema, read_json
from app.llm.template import Template
from app.locales import Language
from app.orders.parsing import numbers_in
from app.orders.slots import OTHER, Slots

logger = logging.getLogger(__name__)
_SAME, _STOP = "same", "stop"
_EARLIER, _PRODUCT_CHARACTERS = 4, 100


class _Product(BaseModel):
    name: str = ""
    role: Literal["add", "only", "drop"] = "add"
    quantity: int = Field(0, ge=-1, lt=ALL)
    condition: Condition | Literal[""] = ""
    seal: Literal["", "intact", "opened"] = ""

    def mention(self, placeholders: Placeholders) -> Mention:
        return Mention(
            key=placeholders.restore(self.name)[:_PRODUCT_CHARACTERS],
            role=self.role,
            quantity=ALL if self.quantity < 0 else self.quantity or None,
            condition=self.condition or None,
            is_opened=self.seal == "opened" if self.seal else None,
        )


class Reading(BaseModel):
    wants: str
    order: str = ""
    products: list[_Product] = Field([], max_length=30)
    says_yes: bool = False


def _schema(actions: Sequence[str]) -> dict[str, object]:
    def one_of(*values: str) -> dict[str, object]:
        return {"type": "string", "enum": values}

    product = object_schema(
        name={"type": "string"},
        role=one_of("add", "only", "drop"),
        quantity={"type": "integer"},
        condition=one_of("", "unused", "used", "faulty"),
        seal=one_of("", "intact", "opened"),
    )
    return object_schema(
        wants=one_of(*actions, _SAME, _STOP, OTHER),
        order={"type": "string"},
        products={"type": "array", "items": product},
        says_yes={"type": "boolean"},
    )


@dataclass(frozen=True)
class OrderMessage:
    text: str
    earlier: Sequence[str]
    state: OrderDialogState | None
    masker: Masker
    # That of the shop's pages, and so of its products' names.
    language: Language


@dataclass(frozen=True)
class ModelSlotReader:
    llm: LLMClient
    models: Models
    template: Template = field(default_factory=lambda: Template(Path(__file__).with_name("order.v1.jinja")))

    async def read(
        self, message: OrderMessage, actions: Mapping[str, str], local: Slots, trace: Trace
    ) -> Slots | None:
        """The local slots with what it makes of the message. None if it fails."""
        placeholders, spent, state = Placeholders(), self.llm.start_turn(), message.state
        *earlier, text = await self.models.executor.run(lambda: _masked(message, placeholders))
        prompt = self.template.render(
            actions=[*actions.items()],
            language=language_name(message.language),
            earlier=earlier,
            action=state and state.tool,
            awaiting=state and state.awaiting,
            message=text,
        )
        try:
            reading = read_json(
                await self.llm.complete(replace(prompt, schema=_schema([*actions])), spent), Reading
            )
        except ModelFailure as failure:
            logger.warning("Reading a message about an order without the language model: %s.", failure)
            return None
        finally:
            self.llm.add_to_trace(trace, spent)
        if not reading or reading.wants not in (*actions, _SAME, _STOP, OTHER):
            return None
        return _merged(local, reading, message, placeholders)


def _masked(message: OrderMessage, placeholders: Placeholders) -> list[str]:
    texts = placeholders.mask([*message.earlier[-_EARLIER:], message.text], message.masker)
    # The masker may not know these for an order's number or an emailed code.
    for number in {
        number for text in texts for number in numbers_in(text, was_asked_for=True) if "_" not in number
    }:
        if any(map(str.isdigit, number)):
            texts = [text.replace(number, placeholders(Kind.ORDER, number)) for text in texts]
    return [*map(shorten, texts)]


def _merged(local: Slots, reading: Reading, message: OrderMessage, placeholders: Placeholders) -> Slots:
    """The order's number, the addresses and the code come only from the customer's own words."""
    state = message.state
    if reading.wants == OTHER or (reading.wants in (_SAME, _STOP) and not state):
        gives_details = local.continues and bool(local.number or local.email or local.address)
        return replace(local, likelihood=0, consent=None, continues=gives_details)
    typed = placeholders.restore(reading.order)
    is_typed = typed in numbers_in(message.text, was_asked_for=True) and not (
        local.address and typed == local.address.postcode
    )
    continues = bool(
        state and (reading.wants in (_SAME, _STOP) or (reading.wants == state.tool and state.awaiting))
    )
    says_yes = (
        reading.says_yes and local.leaning_to_yes >= thresholds.LEANS_TO_YES and "?" not in message.text
    )
    mentions = tuple(product.mention(placeholders) for product in reading.products)
    return replace(
        local,
        statement=local.statement.model_copy(update={"mentions": mentions}),
        tool=state.tool if state and continues else reading.wants,
        likelihood=1.0,
        number=typed if is_typed else local.number,
        consent=False if reading.wants == _STOP else (says_yes and continues) or None,
        continues=continues,
    )
