"""What the assistant needs from a shop's order system."""

import re
from datetime import date
from decimal import Decimal
from typing import Annotated, Protocol

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from app.domain.order_state import Condition

# Shops' systems give a timestamp as often as a date.
Day = Annotated[date, BeforeValidator(lambda value: str(value)[:10])]


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, str_strip_whitespace=True)


class Item(_Record):
    sku: str
    name: str
    quantity: Annotated[int, BeforeValidator(lambda value: 1 if value is None else value)] = Field(1, ge=0)
    category: Annotated[str | None, AfterValidator(lambda value: value or None)] = None


class Order(_Record):
    number: str
    email: str
    # received, preparing, dispatched, delivered or cancelled. Any other is shown as it is.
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

    @property
    def is_under_way(self) -> bool:
        return not (self.delivered_on or self.status in ("delivered", "cancelled"))

    def is_numbered(self, typed: str) -> bool:
        """People leave out the prefix, and add or drop the marks."""
        own, given = (re.sub(r"[\W_]", "", text).upper() for text in (self.number, typed))
        # A word before a space may be a prefix, or only a word.
        last = re.sub(r"[\W_]", "", typed.strip().rpartition(" ")[2]).upper()
        return own in (given, last) or (last.isdigit() and last == re.sub(r"\D", "", own))


class ReturnRequest(_Record):
    order_number: str
    email: str
    sku: str
    name: str
    quantity: int
    condition: Condition


class BackendDown(Exception):
    """It may work later. The message holds no customer's details."""

    @classmethod
    def of(cls, error: ValidationError) -> "BackendDown":
        first = error.errors()[0]
        return cls(f"its data does not fit: {'.'.join(map(str, first['loc'])) or 'the body'}: {first['msg']}")


class ReturnRefused(Exception):
    """The order system has said no, and asking again will not change that."""


class OrderBackend(Protocol):
    async def orders_of(self, email: str) -> list[Order]:
        """There is no lookup by number, so nothing can reach an order without its owner's address."""
        ...

    async def create_return(self, request: ReturnRequest, key: str) -> str | None:
        """Its reference, or None if the backend only reads. The same key must never make a second one."""
        ...
