"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

Kb = Annotated[
    str | None,
    typer.Option(
        metavar="DIR|URL", help="The documents' folder, or a help site. Default: NOVA_KB, or the demo."
    ),
]
Data = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The database and staff key. Default: NOVA_DATA, or ./data."),
]
UpdateBaseline = Annotated[bool, typer.Option("--update-baseline", help="Make this run the baseline.")]


class Study(StrEnum):
    ABLATION = "ablation"
    TRADE_OFF = "trade-off"
    ROBUSTNESS = "robustness"
    FAIRNESS = "fairness"
    VERIFICATION = "verification"
