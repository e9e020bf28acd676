"""Has a language model choose the tool. It sees masked words and no order, and its arguments are hints."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from app.assistant.errands.errand import Tool
from app.assistant.errands.hearing import Heard
from app.assistant.errands.typed import email_in, number_in
from app.assistant.trace import Trace
from app.guards.details import Kind
from app.guards.masking import Masker, Placeholders
from app.inference.threads import Lanes
from app.language.parts import shorten
from app.language.words import tidy
from app.llm.caller import Caller
from app.llm.client import ModelFailure, ToolCall, ToolSpec
from app.llm.template import Template

logger = logging.getLogger(__name__)

Hint = Annotated[str, BeforeValidator(lambda value: "" if value is None else str(value))]


class _OrderArguments(BaseModel):
    order_number: Hint = Field("", description="As the customer gave it, such as [ORDER_1].")
    email: Hint = Field("", description="As the customer gave it, such as [EMAIL_1].")


class _ReturnArguments(_OrderArguments):
    product: Hint = Field("", description="In the customer's words.")
    condition: Hint = Field("", description="unused, used or faulty; only if the customer has said so.")


_SPECS = tuple(
    ToolSpec(tool, description, arguments.model_json_schema())
    for tool, description, arguments in (
        (Tool.LOOK_UP_ORDER, "Show what is in the customer's own order, and what it cost.", _OrderArguments),
        (Tool.SHIPPING_STATUS, "Say where the customer's own order is, and when it is due.", _OrderArguments),
        (
            Tool.CREATE_RETURN,
            "Check whether the customer's own purchase can go back, and ask for that.",
            _ReturnArguments,
        ),
    )
)


@dataclass(frozen=True)
class ToolChooser:
    caller: Caller
    lanes: Lanes
    template: Template = Template(Path(__file__).with_name("choose-tool.v1.jinja"))  # noqa: RUF009

    async def choose(self, heard: Heard, messages: Sequence[str], masker: Masker, trace: Trace) -> Heard:
        """What was heard, as the model would have it. Unchanged if it calls no tool, or fails."""
        placeholders, meter = Placeholders(), self.caller.start_turn()
        texts = [_without_number(tidy(text), placeholders) for text in messages]
        *earlier, message = map(shorten, await self.lanes.run(lambda: placeholders.mask(texts, masker)))
        prompt = replace(self.template.render(earlier=earlier, message=message), tools=_SPECS)
        try:
            call = await self.caller.call_tool(prompt, meter)
        except ModelFailure as failure:
            logger.warning("Choosing the order tool without the language model: %s.", failure)
            call, trace.fallback = None, str(failure)
        trace.add_spending(self.caller.name, meter, self.caller.cost(meter))
        return _amended(heard, call, placeholders) if call else heard


def _without_number(text: str, placeholders: Placeholders) -> str:
    number = number_in(text)
    return text.replace(number, placeholders(Kind.ORDER, number)) if number else text


def _amended(heard: Heard, call: ToolCall, placeholders: Placeholders) -> Heard:
    try:
        tool, arguments = Tool(call.name), _ReturnArguments.model_validate_json(call.arguments or "{}")
    except (ValueError, ValidationError):
        return heard
    # Only a placeholder is taken, so the model cannot bring in a number or an address of its own.
    number, email = (
        placeholders.originals.get(f"[{key.strip('[] ')}]")
        for key in (arguments.order_number, arguments.email)
    )
    condition = next((c for c in ("unused", "used", "faulty") if c == arguments.condition.lower()), None)
    return replace(
        heard,
        tool=tool,
        likelihood=1.0,
        wish=f"{heard.wish} {arguments.product[:100]}".strip(),
        number=heard.number or (number and number_in(number, was_asked_for=True)),
        email=heard.email or (email and email_in(email)),
        condition=heard.condition or condition,
    )
