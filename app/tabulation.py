"""The one style of table that the commands print."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.table import Table


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    grid = Table(
        *header, title=title, title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True
    )
    for row in rows:
        grid.add_row(*row)
    return grid
