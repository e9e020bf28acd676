"""Front matter decides who sees a document and when, so any doubt about it is an error."""

import difflib
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

import yaml

from app.knowledge.dates import parse_date, readings
from app.knowledge.document import CUSTOMERS, Document, UnreadableDocument
from app.locales import cue

_ACCESS_KEYS = ("audience", "effective_date", "expires")
_LIST_KEYS = ("keywords", "questions")
KEYS = ("title", "url", *_ACCESS_KEYS, *_LIST_KEYS)
MAX_LIST_ITEMS = 50
_OPENING = re.compile(r"\s*-{3,}[ \t]*\n")
_CLOSING = re.compile(r"^[ \t]*(-{3,}|\.{3})[ \t]*$\n?", re.M)
# "Effective date: 1 May" is ordinary prose at the top of a policy, so it counts only between fences.
_STRAY_KEY = re.compile(
    rf"""^[ \t*]*audience[ \t*]*[:=](?![ \t*"']*{cue("customers", "files")}\W*$)"""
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
    "effective_date": r"(start(s|_date)|valid_from):.+",
    "expires": r"(end(s|_date)|valid_(until|to)):.+",
}
_STRAY_KEY_LINES = 15
_TOML = re.compile(r"\s*\+\+\+[ \t]*\n(.*?)^\+\+\+[ \t]*$", re.S | re.M)
# Hugo's names.
_ALIASES = {"publish_date": "effective_date", "expiry_date": "expires"}


@dataclass(frozen=True)
class FrontMatter:
    title: str | None = None
    url: str | None = None
    effective_date: date | None = None
    expires: date | None = None
    audience: str = CUSTOMERS
    keywords: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()
    stated: tuple[str, ...] = field(default=(), compare=False)

    @classmethod
    def of(cls, document: Document, keys: tuple[str, ...]) -> "FrontMatter":
        return cls(**{key: getattr(document, key) for key in keys}, stated=keys)

    def over(self, other: "FrontMatter") -> "FrontMatter":
        """What this states, and for the rest what the other does."""
        stated = tuple(key for key in KEYS if key in self.stated + other.stated)
        merged = replace(other, **{key: getattr(self, key) for key in self.stated}, stated=stated)
        _check_order(merged.effective_date, merged.expires, None)
        return merged


@dataclass(frozen=True)
class _Field:
    value: str
    line: int | None = None


def split_front_matter(text: str) -> tuple[FrontMatter, str]:
    """Return a file's front matter and its body, or raise UnreadableDocument."""
    matter, body_start, text = FrontMatter(), 0, _with_toml_as_yaml(text)
    if opening := _OPENING.match(text):
        first_line = _line_at(text, opening.end())
        closing = _CLOSING.search(text, opening.end())
        if not closing:
            raise UnreadableDocument("the front matter is never closed with ---", first_line - 1)
        matter = _interpret(_read_fields(text[opening.end() : closing.start()], first_line))
        body_start = closing.end()
    body = text[body_start:]
    if stray := _STRAY_KEY.search(_top(body)):
        raise UnreadableDocument(
            "this looks like front matter, which must stand between two --- lines at the very top",
            _line_at(text, body_start + stray.start()),
        )
    return matter, body


def page_variables(text: str) -> dict[str, Any]:
    """All of a page's front matter, for its template code."""
    try:
        text = _with_toml_as_yaml(text)
        closing = _CLOSING.search(text, opening.end()) if (opening := _OPENING.match(text)) else None
        values = (
            yaml.load(text[opening.end() : closing.start()], yaml.BaseLoader) if opening and closing else {}
        )
    except (yaml.YAMLError, UnreadableDocument):
        return {}
    return values if isinstance(values, dict) else {}


def _with_toml_as_yaml(text: str) -> str:
    if not (block := _TOML.match(text)):
        return text
    try:
        values = yaml.safe_dump(tomllib.loads(block[1]), sort_keys=False, allow_unicode=True)
    except (tomllib.TOMLDecodeError, yaml.YAMLError) as error:
        raise UnreadableDocument(f"unreadable front matter ({error})", 1) from None
    return f"---\n{values}---{text[block.end() :]}"


def read_settings_file(text: str) -> FrontMatter:
    """The same keys in a file of their own, with or without the fences."""
    return _interpret(_read_fields(_CLOSING.sub("\n", text), 1))


def from_values(values: Mapping[str, str | Sequence[str]]) -> FrontMatter:
    """An empty value clears the field."""
    lines = {key: value if isinstance(value, str) else "\n".join(value) for key, value in values.items()}
    return _interpret({key: _Field(value.strip()) for key, value in lines.items()})


def settings_in_text(body: str) -> list[str]:
    """Those that would restrict a converted file, and that stand among its opening words."""
    as_lines = re.sub(r"(?mi)^\| *(audience|expires|effective_date) *\|", r"\1:", _top(body))
    found = _STRAY_KEY.finditer(re.sub(r"(?i)[ #]+(?=(audience|expires|effective_date):)", "\n", as_lines))
    return [key for match in found for key in _ACCESS_KEYS if key in match[0].lower()]


def may_withdraw(unreadable: str, day: date) -> bool:
    """Whether settings that cannot be read might have been meant to keep a document from customers."""
    end = _CLOSING.search(unreadable, opening.end()) if (opening := _OPENING.match(unreadable)) else None
    head = unreadable[: end.start()] + _top(unreadable[end.start() :]) if end else _top(unreadable)
    for name, written in re.findall(r"(?=\b([A-Za-z][\w-]*(?: date)?)[\"'* \t]*[:=](.*))", head):
        key, value = _key(name), written.strip(" \t\"'*,}").lower()
        key = _ALIASES.get(key, key)
        meant = key if key in _ACCESS_KEYS else _meant_by(key, value)
        if meant == "audience" and value != CUSTOMERS:
            return True
        if meant == "expires" and value:
            try:
                days = readings(value)
            except ValueError:
                return True
            if min(days) < day:
                return True
    return bool(re.search(r"(?mi)^\W*audience\W+(?!customers)\w", head))


def _top(text: str) -> str:
    return "\n".join(text.split("\n", _STRAY_KEY_LINES)[:_STRAY_KEY_LINES])


def _key(written: str) -> str:
    return re.sub(r"[\s-]+|(?<=[a-z])(?=[A-Z][a-z])", "_", written.strip()).lower()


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
        key = _key(str(key_node.value))
        key = _ALIASES.get(key, key)
        if key not in KEYS:
            _refuse_lookalike(key, value_node, line)
        elif key in _LIST_KEYS:
            items = value_node.value if isinstance(value_node, yaml.SequenceNode) else [value_node]
            fields[key] = _Field("\n".join(i.value for i in items if isinstance(i, yaml.ScalarNode)), line)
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
    if meant := _meant_by(key, value):
        if (key, value) in (("draft", "true"), ("published", "false")):
            raise UnreadableDocument(
                f"'{key}: {value}' keeps it off the site; for staff, write 'audience'", line
            )
        raise UnreadableDocument(f"unknown key '{key}'; did you mean '{meant}'?", line)


def _meant_by(key: str, value: str) -> str | None:
    for meant in _ACCESS_KEYS:
        is_misspelt = key.startswith(meant[:5]) or difflib.SequenceMatcher(None, key, meant).ratio() >= 0.8
        if is_misspelt or re.fullmatch(_FOREIGN_RESTRICTIONS[meant], f"{key}:{value}"):
            return meant
    return None


def _interpret(fields: dict[str, _Field]) -> FrontMatter:
    given = {key: one for key, one in fields.items() if one.value not in ("", "~", "null")}
    if "audience" in fields and "audience" not in given:
        raise UnreadableDocument("'audience' is empty; write customers or staff", fields["audience"].line)
    starts, ends = _date(given.get("effective_date")), _date(given.get("expires"))
    _check_order(starts, ends, given["expires"].line if ends else None)
    values = {key: one.value for key, one in given.items()}
    return FrontMatter(
        values.get("title"),
        values.get("url"),
        starts,
        ends,
        values.get("audience", CUSTOMERS).lower(),
        _items(given.get("keywords"), "keywords", "[\n,;]"),
        _items(given.get("questions"), "questions", r"\n|(?<=\?)[,; ]+(?=[A-Z¿])"),
        tuple(key for key in KEYS if key in fields),
    )


def _items(written: _Field | None, key: str, separator: str) -> tuple[str, ...]:
    if not written:
        return ()
    items = tuple(dict.fromkeys(filter(None, map(str.strip, re.split(separator, written.value)))))
    if len(items) > MAX_LIST_ITEMS:
        raise UnreadableDocument(
            f"there are {len(items)} {key}, and the limit is {MAX_LIST_ITEMS}", written.line
        )
    return items


def _check_order(starts: date | None, ends: date | None, line: int | None) -> None:
    if starts and ends and ends < starts:
        raise UnreadableDocument("'expires' is before 'effective_date'", line)


def _date(written: _Field | None) -> date | None:
    try:
        return parse_date(written.value) if written else None
    except ValueError as error:
        raise UnreadableDocument(str(error), written.line if written else None) from None
