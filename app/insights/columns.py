"""The tables and columns that staff's questions may read."""

import re
from collections.abc import Mapping, Sequence

from app.errors import SetupError

Columns = Mapping[str, Sequence[str]]

_PERSONAL = re.compile(
    r"mail|phone|mobile|tel[eé]fono|address|direcci|street|post_?code|zip|birth|iban|card_?n|passw|tracking"
    r"|^(ip|dni|nif|ssn)$|(first|last|full|sur|customer|user|billing|shipping)_?name|apellido",
    re.I,
)
_PEOPLE = re.compile(r"customer|client|user|contact|staff|employee", re.I)


def allowed_columns(names: Sequence[str]) -> Columns:
    columns: dict[str, list[str]] = {}
    for name in names:
        if not (parts := re.fullmatch(r"(\w+)\.(\w+)", name.lower())):
            raise SetupError(f"NOVA_DATA_COLUMNS is wrong: write '{name}' as table.column.")
        table, column = parts.groups()
        if _PERSONAL.search(column) or (column in ("name", "nombre") and _PEOPLE.search(table)):
            raise SetupError(f"NOVA_DATA_COLUMNS is wrong: {name} looks like personal data.")
        columns.setdefault(table, []).append(column)
    return columns
