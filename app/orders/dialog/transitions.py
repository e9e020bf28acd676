"""How a message changes the state of an order dialog."""

from app import thresholds
from app.domain.order_state import OrderDialogState
from app.locales import Language
from app.orders.slots import IDENTITY_SLOTS, PRODUCT, TRACK, Slots

_UNREAD_KEPT = 6
NO_PRODUCT = {"products": (), "lines": (), "asked_about": None}


def advanced(state: OrderDialogState | None, slots: Slots, language: Language) -> OrderDialogState:
    is_named = slots.likelihood >= thresholds.ORDER_LIKELY and slots.tool != PRODUCT
    tool = slots.tool if is_named else state.tool if state else TRACK
    if state is None:
        state = OrderDialogState(tool=tool, language=language)
    elif not slots.continues:
        # Before the order is known, "I mean cancel it" is still about the product that was named.
        unread = state.unread if state.awaiting in IDENTITY_SLOTS else ()
        state = state.but(tool=tool, language=language, unread=unread, address=None, **NO_PRODUCT)
        state = state.but(awaiting=None, question="", is_number_given=state.is_number_given and bool(unread))
    if number := slots.number or slots.choice:
        state = state.but(
            number=number, is_number_given=True, is_proven=state.is_proven and number == state.number
        )
    if slots.email and slots.email != state.email:
        state = state.but(email=slots.email, is_proven=False, code=None)
    unread = (*state.unread, slots.statement)[-_UNREAD_KEPT:]
    return state.but(unread=unread, address=slots.address or state.address, detours=0)
