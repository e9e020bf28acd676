"""What the assistant needs from a shop's order system."""

import re
from datetime import date
from decimal import Decimal
from typing import Annotated, ClassVar, Protocol

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from app.domain.order_state import Address, Condition, RequestKind

# Shops' systems give a timestamp as often as a date.
Day = Annotated[date, BeforeValidator(lambda value: str(value)[:10])]
NOT_YET_SENT = ("received", "preparing")
SENT = ("partly_dispatched", "dispatched")
FINISHED = ("delivered", "completed", "refunded", "cancelled")


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, str_strip_whitespace=True)


class Item(_Record):
    sku: str
    name: str
    quantity: Annotated[int, BeforeValidator(lambda value: 1 if value is None else value)] = Field(1, ge=0)
    category: Annotated[str | None, AfterValidator(lambda value: value or None)] = None
    other_categories: tuple[str, ...] = ()

    @property
    def categories(self) -> tuple[str, ...]:
        return (self.category, *self.other_categories) if self.category else ()


class Order(_Record):
    number: str
    email: str
    # One that is not listed above is shown as it is, and nothing is concluded from it.
    status: Annotated[str, BeforeValidator(lambda value: str(value).lower().replace("canceled", "cancelled"))]
    placed_on: Day
    items: tuple[Item, ...]
    # Of the last parcel.
    delivered_on: Day | None = None
    dispatched_on: Day | None = None
    expected_on: Day | None = None
    carrier: str | None = None
    tracking_number: str | None = None
    tracking_url: str | None = None
    # When the order was placed.
    is_member: bool | None = False
    total: Decimal | None = None
    currency: str | None = None
    # False where the shop never hears that a parcel has arrived.
    tracks_delivery: bool = True

    @property
    def is_finished(self) -> bool:
        return bool(self.delivered_on) or self.status in FINISHED

    @property
    def is_under_way(self) -> bool:
        return self.status in (*NOT_YET_SENT, *SENT) and not self.delivered_on

    @property
    def is_past_changing(self) -> bool:
        return self.is_finished or bool(self.dispatched_on) or self.status in SENT

    @property
    def may_have_arrived(self) -> bool:
        is_untracked = self.status == "partly_dispatched" or (
            self.status in SENT and not self.tracks_delivery
        )
        return self.status in ("delivered", "completed") or is_untracked

    def is_numbered(self, typed: str) -> bool:
        """People leave out the prefix, and add or drop the marks."""
        own, given = (re.sub(r"[\W_]", "", text).upper() for text in (self.number, typed))
        # A word before a space may be a prefix, or only a word.
        last = re.sub(r"[\W_]", "", typed.strip().rpartition(" ")[2]).upper()
        return own in (given, last) or (last.isdigit() and last == re.sub(r"\D", "", own))


class OrderRequest(_Record):
    kind: ClassVar[RequestKind]
    order_number: str
    email: str


class ReturnRequest(OrderRequest):
    kind: ClassVar = "return"
    sku: str
    name: str
    quantity: int
    condition: Condition


class Cancellation(OrderRequest):
    kind: ClassVar = "cancellation"


class AddressChange(OrderRequest):
    kind: ClassVar = "address_change"
    address: Address


REQUESTS = {shape.kind: shape for shape in (ReturnRequest, Cancellation, AddressChange)}


def region_for(new: Address, old_postcode: str | None, old_region: str | None) -> str | None:
    """Its code: as typed, or the order's own while the postcode stays in the same area."""
    if new.region and re.fullmatch("[A-Z]{1,3}", new.region):
        return new.region
    return old_region if not new.country and new.postcode[:2] == (old_postcode or "")[:2] else None


class BackendDown(Exception):
    """It may work later. The message holds no customer's details."""

    @classmethod
    def of(cls, error: ValidationError) -> "BackendDown":
        first = error.errors()[0]
        return cls(f"its data does not fit: {'.'.join(map(str, first['loc'])) or 'the body'}: {first['msg']}")


class InDoubt(BackendDown):
    """It was asked to change something, and may have."""


class Refused(Exception):
    """The order system has said no, and asking again will not change that."""


class OrderBackend(Protocol):
    """The defaults are those of one that can only be read."""

    # Staff must enter any other kind themselves.
    makes: ClassVar[tuple[RequestKind, ...]] = ()
    # Asked twice under one key, it acts once. Any other is never asked twice.
    honours_keys: ClassVar[bool] = False

    @property
    def leaves_refunds_to_staff(self) -> bool:
        return False

    async def orders_of(self, email: str) -> list[Order]:
        """There is no lookup by number, so nothing can reach an order without its owner's address."""
        ...

    async def make(self, request: OrderRequest, key: str) -> str:
        """Its reference."""
        raise Refused("the order system is only read")

    async def find_made(self, request: OrderRequest, key: str) -> str | None:
        """Its reference, if the order shows that an unanswered call did make it."""
        return None

    async def faults(self) -> list[str]:
        """In its set-up, other than any that `orders_of` would raise."""
        return []
