"""The JavaScript in a Docusaurus page: imports, components and expressions."""

import re
from collections.abc import Mapping
from typing import Any

from app.knowledge.generators import containers
from app.knowledge.generators.templates import UNKNOWN

_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,2000}\}){0,2000}\}){0,4000}\}"
_IMPORT = re.compile(r"""^import\s+(?:[\w*, ]*(?:\{[^{}]*\})?\s*from\s+)?["'].*["'];?[ \t]*$""", re.M)
_EXPORT = re.compile(r"^export\s+(?:const|let|default|function)\b.*(?:\n.+)*", re.M)
_CONSTANT = re.compile(r"""^export const (\w+) = (?:["'`](.*)["'`]|([\d.]+));?$""", re.M)
_COMPONENT = re.compile(
    rf"""<(/?)([A-Z][\w.]*)((?:\s(?:"[^"]*"|'[^']*'|{_BRACES}|[^<>"'{{]){{0,400}}?)?)(/?)>"""
)
_ATTRIBUTE = re.compile(r"""(\w+)\s*[=:]\s*\{?\s*(?:"([^"]*)"|'([^']*)')""")
_KINDS = {
    "TabItem": "tab",
    "Tab": "tab",
    "Tabs": "",
    "Admonition": "",
    "Details": "details",
    "Accordion": "details",
}


def without_javascript(text: str, is_mdx: bool, page: Mapping[str, Any], warnings: list[str]) -> str:
    """Docusaurus reads a .md file in the same way, but elsewhere braces and <Words> are only text."""
    is_mdx = is_mdx or bool(_IMPORT.search(text))
    values = {f"frontMatter.{key}": str(value) for key, value in page.items()}
    values |= {name: words or number for name, words, number in _CONSTANT.findall(text)}
    paired = set(re.findall(r"</([A-Z][\w.]*)>", text))
    labels: dict[str, str] = {}

    def component(match: re.Match[str]) -> str:
        is_closing, name, written, is_empty = match.groups()
        given = _attributes(written)
        if name == "Link":
            return "</a>" if is_closing else f'<a href="{given.get("to") or given.get("href", "")}">'
        if name in _KINDS and name in paired and not is_empty:
            listed = map(_attributes, re.findall(r"\{[^{}]*\}", written))
            labels.update({one["value"]: one["label"] for one in listed if {"value", "label"} <= one.keys()})
            title = given.get("label") or given.get("title") or given.get("summary") or given.get("value", "")
            title = "" if name == "Tabs" else labels.get(title, title)
            return containers.closed() if is_closing else containers.opened(_KINDS[name], title)
        if is_mdx and is_empty:
            warnings.append(f"what <{name}> puts on the page is not known, so it was left out")
        return (f"{given['title']}: " if "title" in given else "") if is_mdx else match[0]

    def expression(match: re.Match[str]) -> str:
        code = match[0][1:-1].strip()
        if code.startswith(("#", ".", ":")) or match.string[match.start() - 1 : match.start()] == "\\":
            return match[0]
        if literal := re.fullmatch(r"""(["'`])([^$]*)\1|[\d.]+""", code):
            return code if literal[2] is None else literal[2]
        if code not in values:
            warnings.append("some template code could not be worked out, and was left out")
        return values.get(code, UNKNOWN)

    text = _COMPONENT.sub(component, _EXPORT.sub("", _IMPORT.sub("", text)) if is_mdx else text)
    if not is_mdx:
        return text
    text = re.sub(r"""style=\{\{\s*display:\s*["']none["'].*?\}\}""", "hidden", text)
    return re.sub(_BRACES, expression, re.sub(rf"\s\w+={_BRACES}", "", text))


def _attributes(written: str) -> dict[str, str]:
    return {name: double or single for name, double, single in _ATTRIBUTE.findall(written)}
