"""How a message changes the state of an order dialog."""

from app import thresholds
from app.domain.order_state import OrderDialogState
from app.locales import Language
from app.orders.slots import TRACK, Slots

_REQUEST_CHARACTERS = 500
NO_PRODUCT = {"max_quantity": 1, "sku": None, "quantity": None, "condition": None, "is_opened": None}


def advanced(state: OrderDialogState | None, slots: Slots, language: Language) -> OrderDialogState:
    tool = slots.tool if slots.likelihood >= thresholds.ORDER_LIKELY else state.tool if state else TRACK
    if state is None:
        state = OrderDialogState(tool=tool, language=language, request_text=slots.request_text)
    elif not slots.continues(state):
        state = state.but(tool=tool, language=language, request_text=slots.request_text, **NO_PRODUCT)
    elif state.awaiting in ("order", "email", "order_and_email"):
        is_new_request = slots.likelihood >= thresholds.ORDER_SURE and not slots.is_bare
        state = state.but(
            tool=tool if is_new_request else state.tool,
            request_text=f"{state.request_text} {slots.request_text}"[:_REQUEST_CHARACTERS],
        )
    elif slots.number:
        state = state.but(
            tool=tool if slots.likelihood >= thresholds.ORDER_SURE else state.tool,
            request_text=slots.request_text,
        )
    number = slots.number or (slots.choice if state.awaiting == "order" else None)
    if number and number != state.number:
        state = state.but(number=number, is_proven=False)
    if slots.email and slots.email != state.email:
        state = state.but(email=slots.email, is_proven=False)
    return _with_replies(state, slots).but(detours=0)


def _with_replies(state: OrderDialogState, slots: Slots) -> OrderDialogState:
    if slots.choice and state.awaiting != "order":
        state = state.but(**(NO_PRODUCT if state.sku else {})).but(sku=slots.choice)
    is_opened = slots.is_opened
    if is_opened is None and state.awaiting == "seal" and state.has_just_asked and slots.consent is not None:
        is_opened = not slots.consent
    given = {"condition": slots.condition, "quantity": slots.quantity, "is_opened": is_opened}
    return state.but(**{name: value for name, value in given.items() if value is not None})


def facts_of(state: OrderDialogState) -> tuple[object, ...]:
    return state.tool, state.number, state.email, state.sku, state.quantity, state.condition, state.is_opened
