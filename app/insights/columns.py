"""The tables and columns that staff's questions may read."""

import re
from collections.abc import Mapping, Sequence

from app.errors import SetupError
from app.locales import cue

Columns = Mapping[str, Sequence[str]]

_PERSONAL = re.compile(rf"{cue('personal_column', 'files')}|iban|^(ip|dni|nif|ssn)$", re.I)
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
