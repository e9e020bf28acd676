"""Tabs, accordions and notes, in each generator's spelling, as plain Markdown."""

import re
from dataclasses import dataclass, field

# Each stands alone on a line, the first with a label after it.
_OPEN, _CLOSE = "\ufdd3", "\ufdd4"
_INDENTED = re.compile(r"""( *)(?:(===[!+]*) +|(?:!!!|\?\?\?\+?) +[\w -]*? *)(?:"(.*)"|'(.*)')? *""")
_FENCED = re.compile(r" *(?::{3,}|/{3,}) *([a-zA-Z][\w-]*)? *(?:\[(.*)\]|\|? *([^{]*?)) *(?:\{.*\})? *")
_HEADING = re.compile(r" *(#{1,5}) (.*?)((?: *\{[^{}]*\})?) *")
_SECTION_KINDS = ("tab", "details", "expand", "accordion", "collapse")


def opened(kind: str, title: str) -> str:
    """A tab's label or a question heads what is inside. Any other title only leads into it."""
    title = " ".join(title.split())
    if title and (kind in _SECTION_KINDS or title.endswith("?")):
        return f"\n\n{_OPEN}{title}\n\n"
    return f"\n\n{_OPEN}\n\n" + (f"{title}{'' if title[-1] in ':.!' else ':'}\n\n" if title else "")


def closed() -> str:
    return f"\n\n{_CLOSE}\n\n"


def as_markdown(text: str) -> str:
    writer = _Writer()
    for line in _marked(text).split("\n"):
        writer.add(line)
    return "\n".join(writer.lines)


def _marked(text: str) -> str:
    lines: list[str] = []
    indents: list[int] = []
    for line in text.split("\n"):
        indent = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
        while indents and line.strip() and indent <= indents[-1]:
            indents.pop()
            lines.append(closed())
        if (block := _INDENTED.fullmatch(line)) and (not block[2] or block[3] or block[4]):
            indents.append(indent)
            lines.append(opened("tab" if block[2] else "", block[3] or block[4] or ""))
        elif fence := _FENCED.fullmatch(line):
            lines.append(opened(fence[1], fence[2] or fence[3] or "") if fence[1] else closed())
        else:
            lines.append(line)
    return "\n".join(lines)


@dataclass
class _Writer:
    lines: list[str] = field(default_factory=list)
    _labels: list[str] = field(default_factory=list)
    _is_after_a_mark: bool = False

    def add(self, line: str) -> None:
        if line.startswith((_OPEN, _CLOSE)):
            self._turn(line)
        elif self._path and (heading := _HEADING.fullmatch(line)):
            self.lines.append(f"{heading[1]} {heading[2]} ({self._path}){heading[3]}")
        elif line.strip() or not self._is_after_a_mark:
            self.lines.append(line)
            self._is_after_a_mark = False

    @property
    def _path(self) -> str:
        return " › ".join(filter(None, self._labels))

    def _turn(self, mark: str) -> None:
        before = self._path
        self._labels = [*self._labels, mark[1:]] if mark.startswith(_OPEN) else self._labels[:-1]
        while self.lines and not self.lines[-1].strip():
            self.lines.pop()
        if self._path != before:
            if self.lines and self.lines[-1] == "######":
                del self.lines[-2:]
            # With no text, it ends the label above.
            self.lines += ["", f"###### {self._path}".strip()]
        self.lines.append("")
        self._is_after_a_mark = True
