"""Whether a sentence's figures follow from those that it was given, by simple arithmetic."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import permutations

from app.answering.quantities import Quantity

# With no unit, so small a whole number may be a count, a month, or an hour on the other clock.
_SMALL = range(13)
_MAX_TERMS, _LARGEST = 25, 10**12


def first_unexplained(stated: Sequence[Quantity], given: Sequence[Quantity]) -> Quantity | None:
    """One that is explained can go into the next sum, so a longer one passes if it shows its steps."""
    unexplained = [
        one
        for one in stated
        if (one.unit or one.number not in _SMALL) and not any(map(one.agrees_with, given))
    ]
    while unexplained:
        known = (one.number for one in (*stated, *given) if one not in unexplained)
        terms = [number for number in dict.fromkeys(known) if 0 < number < _LARGEST][:_MAX_TERMS]
        results = set(_results(terms))
        if (rest := [one for one in unexplained if one.number not in results]) == unexplained:
            return rest[0]
        unexplained = rest
    return None


def _results(terms: Sequence[Decimal]) -> Iterator[Decimal]:
    """Of one or two steps, to the cent."""
    yield from (2 * term for term in terms)
    for a, b in permutations(terms, 2):
        yield from (a + b, a - b)
        if 1 not in (a, b):
            yield from (round(x, 2) for x in (a * b, a * b / 100, a * (100 - b) / 100, a / b) if x < _LARGEST)
    for a, b, c in permutations(terms, 3):
        yield from (a + b + c, a + b - c, a - b - c, a * b + c, abs(a * b - c))
