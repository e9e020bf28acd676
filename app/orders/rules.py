"""Whether a product can go back, by explicit rules that each rest on a sentence of the policy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Annotated, Literal

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter, ValidationError

from app.domain.order_state import Condition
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
    delivered_on: date
    is_member: bool
    category: str | None
    condition: Condition
    # None until the customer has been asked.
    is_opened: bool | None


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Season(_Part):
    delivered_from: Yearly
    delivered_to: Yearly
    until: Yearly

    def holds(self, facts: Facts) -> bool:
        delivered = facts.delivered_on.month, facts.delivered_on.day
        start, end = self.delivered_from, self.delivered_to
        is_inside = start <= delivered <= end if start <= end else not end < delivered < start
        last_day = facts.delivered_on.year + (self.until < delivered), *self.until
        return is_inside and facts.today.timetuple()[:3] <= last_day


class When(_Part):
    condition: Condition | None = None
    member: bool | None = None
    category: Words = ()
    opened: bool | None = None
    # The day after delivery is day 1.
    within_days: int | None = Field(None, ge=0)
    season: Season | None = None

    def concerns(self, facts: Facts) -> bool:
        """Whether it is about this kind of return, whatever its dates."""
        is_of_kind = not self.category or (facts.category or "").casefold() in map(
            str.casefold, self.category
        )
        is_of_kind &= self.condition in (None, facts.condition)
        return is_of_kind and self.member in (None, facts.is_member)

    def is_in_time(self, facts: Facts) -> bool:
        is_within = self.within_days is None or (facts.today - facts.delivered_on).days <= self.within_days
        return is_within and (self.season is None or self.season.holds(facts))


class Rule(_Part):
    name: str
    when: When
    verdict: RuleVerdict
    document: str
    sentence: str = Field(min_length=1)


class NeedsSeal(Exception):
    """A rule turns on whether the product has been opened."""


def deciding_rule(rules: Sequence[Rule], facts: Facts, stands: Callable[[Rule], bool]) -> Rule | None:
    """None when staff must decide."""
    doubtful: set[RuleVerdict] = set()
    for rule in rules:
        if rule.when.category and facts.category is None:
            doubtful.add(rule.verdict)
        if not rule.when.concerns(facts):
            continue
        if not stands(rule):
            # Its sentence may now say more than it did, so no later rule may decide the other way.
            doubtful.add(rule.verdict)
        if not rule.when.is_in_time(facts):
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
