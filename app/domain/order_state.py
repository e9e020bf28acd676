"""What the assistant remembers of an order conversation from one turn to the next."""

from datetime import datetime, timedelta
from typing import Literal, Self

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from app.domain.values import now
from app.locales import Language

# A conversation's id stays in the browser, and the next person at that browser has proved nothing.
LIFETIME = timedelta(minutes=30)

Condition = Literal["unused", "used", "faulty"]
Slot = Literal["order", "email", "order_and_email", "item", "quantity", "condition", "seal", "confirm"]


class OrderDialogState(BaseModel):
    model_config = ConfigDict(frozen=True)

    # The name of the order action.
    tool: str
    language: Language
    # How the customer put it, which may name the product.
    request_text: str = ""
    number: str | None = None
    email: str | None = None
    is_proven: bool = False
    # The order that the rest is about, as its shop numbers it, and its products as pairs of a key and a name.
    order: str | None = None
    products: tuple[tuple[str, str], ...] = ()
    sku: str | None = None
    quantity: int | None = None
    max_quantity: int = 1
    condition: Condition | None = None
    is_opened: bool | None = None
    # The approval that this conversation last asked for.
    request_id: str | None = None
    has_told_of_delivery: bool = False
    awaiting: Slot | None = None
    # The question that asked for it, and what it gives to choose from.
    question: str = ""
    choices: tuple[tuple[str, str], ...] = ()
    # A yes counts only straight after its question.
    has_just_asked: bool = False
    # Messages about something else, since the dialog last moved on.
    detours: int = 0
    touched_at: AwareDatetime = Field(default_factory=now)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def is_alive(self, moment: datetime) -> bool:
        return moment - self.touched_at < LIFETIME
