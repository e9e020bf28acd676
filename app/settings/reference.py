"""Writes the manual's settings page: python -m app.settings.reference > docs/settings.md"""

from app.settings import Settings
from app.settings.groups import Group

_OPENING = """# Settings

Set these as environment variables, or in a `.env` file in the working folder. `--kb`, `--data`, `--host` and
`--port` override them. A wrong value stops the command with one line and exit status 2.

This page is generated from `app/settings/groups.py` by `make docs`.
"""


def reference() -> str:
    lines = [_OPENING]
    for group in (base for base in Settings.__bases__ if issubclass(base, Group)):
        lines += [f"## {group.__doc__}\n", "| Variable | Default | Meaning |", "|---|---|---|"]
        for name, field in group.model_fields.items():
            default = "" if name == "kb" else _shown(field.default)
            lines.append(
                f"| `NOVA_{name.upper()}` | {default} | {' '.join((field.description or '').split())} |"
            )
        lines.append("")
    return "\n".join(lines)


def _shown(default: object) -> str:
    values = default if isinstance(default, list) else [] if default in (None, {}) else [default]
    return ", ".join(f"`{value}`" for value in values)


if __name__ == "__main__":
    print(reference(), end="")
