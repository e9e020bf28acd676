"""What the commands show. Results go to standard output, and everything else to standard error."""

import logging
from collections.abc import Iterable, Sequence
from typing import TypeVar

from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table

Item = TypeVar("Item")


def console(*, stderr: bool = False) -> Console:
    # Markup is off because documents and messages are printed, and they hold square brackets.
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def note(text: str) -> None:
    logging.getLogger("app").info(text)


def progress(items: Sequence[Item], label: str) -> Iterable[Item]:
    """A bar on a terminal; in a log, a line for each quarter."""
    screen = console(stderr=True)
    if screen.is_terminal:
        yield from track(items, label, console=screen)
        return
    for done, item in enumerate(items):
        if done % max(8, len(items) // 4) == 0:
            note(f"{label}: {done / len(items):.0%}")
        yield item


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    grid = Table(
        *header, title=title, title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True
    )
    for row in rows:
        grid.add_row(*row)
    return grid
