"""Lists, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from fastapi import Depends, Query
from pydantic import BaseModel, Field

Item = TypeVar("Item")


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    next: str | None = Field(None, description="The `cursor` of the next page.")


@dataclass
class _PageRequest:
    cursor: Annotated[int, Query(ge=0, le=10**9, description="From an earlier page's `next`.")] = 0
    limit: Annotated[int, Query(ge=1, le=200)] = 50

    @property
    def bounds(self) -> tuple[int, int]:
        """How many to skip and to fetch. One extra shows whether there is another page."""
        return self.cursor, self.limit + 1

    def page(self, fetched: Sequence[Item]) -> Page[Item]:
        more = str(self.cursor + self.limit) if len(fetched) > self.limit else None
        return Page(items=list(fetched[: self.limit]), next=more)


PageRequest = Annotated[_PageRequest, Depends()]
