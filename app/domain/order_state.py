"""What the assistant remembers of an order conversation from one turn to the next."""

from datetime import datetime, timedelta
from typing import Literal, Self

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from app.domain.values import now
from app.locales import Language

# A conversation's id stays in the browser, and the next person at that browser has proved nothing.
LIFETIME = timedelta(minutes=30)
LIFETIME_BY_EMAIL = timedelta(days=7)

Condition = Literal["unused", "used", "faulty"]
Slot = Literal[
    "order", "email", "order_and_email", "item", "quantity", "condition", "seal", "address", "code", "confirm"
]
RequestKind = Literal["return", "cancellation", "address_change"]
# As a quantity: as many as there are.
ALL = 10**6
# As a product: every one; and a further one, which was not recognised.
EVERYTHING, ANOTHER = "*", "+"


class _Value(BaseModel):
    model_config = ConfigDict(frozen=True)


class Address(_Value):
    street: str
    postcode: str
    town: str
    region: str | None = None
    # Two letters. None if the customer named none, and the order's own stays.
    country: str | None = None

    def __str__(self) -> str:
        return ", ".join(
            filter(None, [self.street, f"{self.postcode} {self.town}", self.region, self.country])
        )


class Line(_Value):
    """What the customer has said about one product. Its key is empty until they say which."""

    key: str = ""
    # Below 0, all but that many.
    quantity: int | None = None
    condition: Condition | None = None
    is_opened: bool | None = None


class Mention(Line):
    # Beside those named before, in place of them, or not this one.
    role: Literal["add", "only", "drop"] = "add"


class Statement(_Value):
    """A message that may name products. It can be read only once the order is known."""

    text: str
    # What a language model made of it, with the customer's words for keys.
    mentions: tuple[Mention, ...] | None = None
    # What it was a reply to.
    awaiting: Slot | None = None


class EmailedCode(_Value):
    digest: str
    expires_at: AwareDatetime


class OrderDialogState(_Value):
    # The name of the order action.
    tool: str
    language: Language
    number: str | None = None
    # Since this request began, and not for an earlier one.
    is_number_given: bool = False
    email: str | None = None
    is_proven: bool = False
    code: EmailedCode | None = None
    # The address whose code they have typed.
    verified_email: str | None = None
    # The order that the rest is about, as its shop numbers it.
    order: str | None = None
    # What there is to choose from, as pairs of a key and a name: its products, or the requests that wait.
    products: tuple[tuple[str, str], ...] = ()
    unread: tuple[Statement, ...] = ()
    lines: tuple[Line, ...] = ()
    # The key of the line that the question is about.
    asked_about: str | None = None
    address: Address | None = None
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

    def is_alive(self, moment: datetime, is_by_email: bool) -> bool:
        return moment - self.touched_at < (LIFETIME_BY_EMAIL if is_by_email else LIFETIME)
