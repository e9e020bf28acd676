"""Has a language model choose the action. It sees masked words and no order, and its arguments are hints."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args

from pydantic import ValidationError

from app.domain.order_state import Condition
from app.domain.trace import Trace
from app.guards.details import Kind
from app.guards.masking import Masker, Placeholders
from app.inference.executor import InferenceExecutor
from app.language.parts import shorten
from app.language.words import tidy
from app.llm.calls import LLMClient
from app.llm.client import ModelFailure, ToolCall, ToolSpec
from app.llm.template import Template
from app.orders.actions.action import OrderAction
from app.orders.actions.create_return import ReturnArguments
from app.orders.parsing import email_in, number_in
from app.orders.slots import Slots

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class ActionChooser:
    llm: LLMClient
    executor: InferenceExecutor
    actions: Mapping[str, OrderAction]
    template: Template = Template(Path(__file__).with_name("choose-tool.v1.jinja"))  # noqa: RUF009

    async def choose(self, slots: Slots, messages: Sequence[str], masker: Masker, trace: Trace) -> Slots:
        """The slots as the model would have them. Unchanged if it calls no tool, or fails."""
        placeholders, spent = Placeholders(), self.llm.start_turn()
        texts = [_without_number(tidy(text), placeholders) for text in messages]
        *earlier, message = map(shorten, await self.executor.run(lambda: placeholders.mask(texts, masker)))
        tools = (
            ToolSpec(a.name, a.description, a.arguments.model_json_schema()) for a in self.actions.values()
        )
        prompt = replace(self.template.render(earlier=earlier, message=message), tools=tuple(tools))
        try:
            call = await self.llm.call_tool(prompt, spent)
        except ModelFailure as failure:
            logger.warning("Choosing the order tool without the language model: %s.", failure)
            call, trace.fallback = None, str(failure)
        self.llm.add_to_trace(trace, spent)
        return _amended(slots, call, placeholders) if call and call.name in self.actions else slots


def _without_number(text: str, placeholders: Placeholders) -> str:
    number = number_in(text)
    return text.replace(number, placeholders(Kind.ORDER, number)) if number else text


def _amended(slots: Slots, call: ToolCall, placeholders: Placeholders) -> Slots:
    try:
        arguments = ReturnArguments.model_validate_json(call.arguments or "{}")
    except ValidationError:
        return slots
    # Only a placeholder is taken, so the model cannot bring in a number or an address of its own.
    given = (arguments.order_number, arguments.email)
    number, email = (placeholders.originals.get(f"[{key.strip('[] ')}]") for key in given)
    condition = next((c for c in get_args(Condition) if c == arguments.condition.lower()), None)
    return replace(
        slots,
        tool=call.name,
        likelihood=1.0,
        request_text=f"{slots.request_text} {arguments.product[:100]}".strip(),
        number=slots.number or (number and number_in(number, was_asked_for=True)),
        email=slots.email or (email and email_in(email)),
        condition=slots.condition or condition,
    )
