"""What a message says about an order."""

from dataclasses import dataclass

from app.domain.order_state import Address, Statement

# The local classifier's labels.
TRACK, LOOK_UP, RETURN, MISSING = "shipping_status", "look_up_order", "create_return", "missing_item"
CANCEL, REDIRECT, STATUS, WITHDRAW = "cancel_order", "change_address", "request_status", "withdraw_request"
PRODUCT, OTHER = "check_product", "other"
IDENTITY_SLOTS = ("order", "email", "order_and_email")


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
