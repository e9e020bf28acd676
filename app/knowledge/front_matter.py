"""Front matter decides who sees a document and when, so any doubt about it is an error."""

import difflib
import re
from dataclasses import dataclass
from datetime import date

import yaml

from app.knowledge.dates import parse_date
from app.knowledge.document import CUSTOMERS, UnreadableDocument

_ACCESS_KEYS = ("audience", "effective_date", "expires")
_KEYS = ("title", "url", *_ACCESS_KEYS)
_OPENING = re.compile(r"\s*-{3,}[ \t]*\n")
_CLOSING = re.compile(r"^[ \t]*(-{3,}|\.{3})[ \t]*$\n?", re.M)
# "Effective date: 1 May" is ordinary prose at the top of a policy, so it counts only between fences.
_STRAY_KEY = re.compile(
    r"^[ \t*]*audience[ \t*]*[:=](?![ \t*\"']*(customers?|clientes)\W*$)"
    r"|\A\s*\+\+\+"
    r"|^[ \t]*(effective_date[ \t]*[:=]|expires[ \t]*[:=]\W*\d{4}-)"
    r"|(?<=---\n)(\w[\w -]*:.*\n)*(audience|expires|effective[ -]date) *:.*\n(\w[\w -]*:.*\n)*---",
    re.M | re.I,
)
# What other tools write to restrict a page. Ignoring these would publish it.
_FOREIGN_RESTRICTIONS = {
    "audience": r"((draft|internal|private|hidden|confidential|staff(_only)?):(true|yes)"
    r"|(published|public):(false|no)"
    r"|(visibility|access|status):(staff|internal|private|draft|archived)|\w+_audience:).*",
    "effective_date": r"(start(s|_date)|valid_from|publish_date):.+",
    "expires": r"(end(s|_date)|valid_(until|to)):.+",
}
_STRAY_KEY_LINES = 15


@dataclass(frozen=True)
class FrontMatter:
    title: str | None = None
    url: str | None = None
    effective_date: date | None = None
    expires: date | None = None
    audience: str = CUSTOMERS


@dataclass(frozen=True)
class _Field:
    value: str
    line: int


def split_front_matter(text: str) -> tuple[FrontMatter, str]:
    """Return a file's front matter and its body, or raise UnreadableDocument."""
    matter, body_start = FrontMatter(), 0
    if opening := _OPENING.match(text):
        first_line = _line_at(text, opening.end())
        closing = _CLOSING.search(text, opening.end())
        if not closing:
            raise UnreadableDocument("the front matter is never closed with ---", first_line - 1)
        matter = _interpret(_read_fields(text[opening.end() : closing.start()], first_line))
        body_start = closing.end()
    body = text[body_start:]
    if stray := _STRAY_KEY.search("\n".join(body.split("\n")[:_STRAY_KEY_LINES])):
        raise UnreadableDocument(
            "this looks like front matter, which must stand between two --- lines at the very top",
            _line_at(text, body_start + stray.start()),
        )
    return matter, body


def _line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def _read_fields(block: str, first_line: int) -> dict[str, _Field]:
    try:
        # Composing keeps every value as the text that was typed, with its line.
        root = yaml.compose(block, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or "not valid YAML"
        raise UnreadableDocument(
            f"unreadable front matter ({cause}); put a value that holds a colon in quotes",
            first_line + (mark.line if mark else 0),
        ) from None
    if root is None:
        return {}
    if not isinstance(root, yaml.MappingNode):
        raise UnreadableDocument("front matter must be 'key: value' lines", first_line)
    fields: dict[str, _Field] = {}
    for key_node, value_node in root.value:
        line = first_line + key_node.start_mark.line
        key = re.sub(r"[\s-]+|(?<=[a-z])(?=[A-Z][a-z])", "_", str(key_node.value).strip()).lower()
        if key not in _KEYS:
            _refuse_lookalike(key, value_node, line)
        elif key in fields:
            raise UnreadableDocument(f"'{key}' is given twice", line)
        elif not isinstance(value_node, yaml.ScalarNode):
            raise UnreadableDocument(f"'{key}' must be a single value", line)
        else:
            fields[key] = _Field(value_node.value.strip(), line)
    # An indented key is swallowed by the line above, which would silently publish a staff page.
    for number, row in enumerate(block.split("\n"), first_line):
        nested = re.search(rf"(?:^\s+|[{{,]\s*)({'|'.join(_ACCESS_KEYS)})\s*:", row, re.I)
        if nested and nested[1].lower() not in fields:
            raise UnreadableDocument(f"'{nested[1]}' must not be indented or nested", number)
    return fields


def _refuse_lookalike(key: str, node: yaml.Node, line: int) -> None:
    """Other tools' keys are ignored, but 'audiance: staff' must not publish the page."""
    value = node.value.lower() if isinstance(node, yaml.ScalarNode) else "a list or mapping"
    for meant in _ACCESS_KEYS:
        is_misspelt = key.startswith(meant[:5]) or difflib.SequenceMatcher(None, key, meant).ratio() >= 0.8
        if is_misspelt or re.fullmatch(_FOREIGN_RESTRICTIONS[meant], f"{key}:{value}"):
            raise UnreadableDocument(f"unknown key '{key}'; did you mean '{meant}'?", line)


def _interpret(fields: dict[str, _Field]) -> FrontMatter:
    given = {key: field for key, field in fields.items() if field.value not in ("", "~", "null")}
    if "audience" in fields and "audience" not in given:
        raise UnreadableDocument("'audience' is empty; write customers or staff", fields["audience"].line)
    starts, ends = _date(given.get("effective_date")), _date(given.get("expires"))
    if starts and ends and ends < starts:
        raise UnreadableDocument("'expires' is before 'effective_date'", given["expires"].line)
    values = {key: field.value for key, field in given.items()}
    audience = values.get("audience", CUSTOMERS).lower()
    return FrontMatter(values.get("title"), values.get("url"), starts, ends, audience)


def _date(field: _Field | None) -> date | None:
    try:
        return parse_date(field.value) if field else None
    except ValueError as error:
        raise UnreadableDocument(str(error), field.line if field else None) from None
