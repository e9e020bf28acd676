"""Whether a return, a cancellation or a new address is allowed, by rules that each cite the policy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Annotated, Literal, Self

import yaml
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from app.domain.order_state import Condition, RequestKind
from app.errors import SetupError
from app.knowledge.dates import parse_date

RuleVerdict = Literal["allow", "refuse", "review"]
_A_LEAP_YEAR = 2000


def _month_and_day(text: object) -> tuple[int, int]:
    day = parse_date(f"{text} {_A_LEAP_YEAR}")
    return day.month, day.day


Yearly = Annotated[tuple[int, int], BeforeValidator(_month_and_day)]
Words = Annotated[
    tuple[str, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
]


@dataclass(frozen=True)
class Facts:
    today: date
    # The day of delivery for a return, and of ordering otherwise. None, here and below, is not known.
    since: date | None
    is_member: bool | None
    # Of each product concerned.
    categories: Sequence[Sequence[str]]
    condition: Condition | None = None
    is_opened: bool | None = None
    kind: RequestKind = "return"
    status: str | None = None
    # Delivery cannot have been earlier.
    dispatched_on: date | None = None


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Season(_Part):
    delivered_from: Yearly
    delivered_to: Yearly
    until: Yearly

    def holds(self, delivered_on: date, today: date) -> bool:
        delivered = delivered_on.month, delivered_on.day
        start, end = self.delivered_from, self.delivered_to
        is_inside = start <= delivered <= end if start <= end else not end < delivered < start
        last_day = delivered_on.year + (self.until < delivered), *self.until
        return is_inside and today.timetuple()[:3] <= last_day


class When(_Part):
    condition: Condition | None = None
    member: bool | None = None
    category: Words = ()
    opened: bool | None = None
    # The day after delivery is day 1.
    within_days: int | None = Field(None, ge=0)
    season: Season | None = None
    status: Words = ()

    def concerns(self, facts: Facts) -> bool | None:
        """Whether it is about this kind of request, whatever its dates. None if a fact is lacking."""
        categories = {name.casefold() for names in facts.categories for name in names}
        is_of_kind = not self.category or bool(categories.intersection(map(str.casefold, self.category)))
        is_at_the_stage = not self.status or facts.status in [*map(str.casefold, self.status)]
        checks = [
            is_of_kind or (False if all(facts.categories) else None),
            self.condition in (None, facts.condition),
            self.member is None or (None if facts.is_member is None else self.member == facts.is_member),
            is_at_the_stage or (False if facts.status else None),
        ]
        return False if False in checks else None if None in checks else True

    def is_in_time(self, facts: Facts) -> bool | None:
        if self.within_days is None and self.season is None:
            return True
        earliest = facts.since or facts.dispatched_on
        is_within = self.within_days is None or bool(
            earliest and (facts.today - earliest).days <= self.within_days
        )
        if not facts.since:
            return (is_within and not self.season) or None
        return is_within and (self.season is None or self.season.holds(facts.since, facts.today))


class Rule(_Part):
    name: str
    action: RequestKind = "return"
    when: When
    verdict: RuleVerdict
    # It is made with no wait for staff.
    auto_approve: bool = False
    document: str
    sentence: str = Field(min_length=1)

    @model_validator(mode="after")
    def _check_what_goes_together(self) -> Self:
        if self.auto_approve and self.verdict != "allow":
            raise ValueError("auto_approve needs the verdict allow")
        if self.action != "return" and (
            self.when.condition or self.when.season or self.when.opened is not None
        ):
            raise ValueError("condition, season and opened are only for returns")
        return self


class NeedsSeal(Exception):
    """A rule turns on whether the product has been opened."""


def deciding_rule(rules: Sequence[Rule], facts: Facts, stands: Callable[[Rule], bool]) -> Rule | None:
    """None when staff must decide."""
    doubtful: set[RuleVerdict] = set()
    for rule in (rule for rule in rules if rule.action == facts.kind):
        if (concerns := rule.when.concerns(facts)) is False:
            continue
        if not stands(rule):
            # Its sentence may now say more than it did, so no later rule may decide the other way.
            doubtful.add(rule.verdict)
        if (is_in_time := rule.when.is_in_time(facts)) is False:
            continue
        if not (concerns and is_in_time):
            doubtful.add(rule.verdict)
            continue
        if rule.when.opened is not None and facts.is_opened is None:
            raise NeedsSeal
        if rule.when.opened in (None, facts.is_opened):
            return rule if stands(rule) and doubtful <= {rule.verdict} else None
    return None


def read_rules(path: Path) -> list[Rule]:
    try:
        return TypeAdapter(list[Rule]).validate_python(_lower_keys(yaml.safe_load(path.read_bytes())))
    except ValidationError as error:
        first = error.errors()[0]
        place = ", ".join(f"rule {part + 1}" if isinstance(part, int) else part for part in first["loc"])
        raise SetupError(
            f"The return rules in {path} are wrong: {place or 'the file'}: {first['msg']}."
        ) from None
    except (OSError, yaml.YAMLError) as error:
        raise SetupError(
            f"The return rules in {path} cannot be read: {' '.join(str(error).split())}"
        ) from None


def _lower_keys(node: object) -> object:
    if isinstance(node, dict):
        return {str(key).lower(): _lower_keys(value) for key, value in node.items()}
    return [_lower_keys(item) for item in node] if isinstance(node, list) else node
