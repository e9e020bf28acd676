"""What a Word paragraph or run gets from its styles."""

from collections.abc import Iterator
from typing import TypeAlias

from lxml import etree

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
Element: TypeAlias = etree._Element


def value_of(parent: Element | None, path: str) -> str | None:
    element = None if parent is None else parent.find("/".join(W + part for part in path.split("/")))
    return None if element is None else str(element.get(f"{W}val", "true"))


class WordStyles:
    def __init__(self, styles: Element | None) -> None:
        found = [] if styles is None else styles.iter(f"{W}style")
        self._styles = {style.get(f"{W}styleId"): style for style in found}

    def of_paragraph(self, paragraph: Element, path: str) -> str | None:
        return self._first(path, [paragraph, *self._lineage(value_of(paragraph, "pPr/pStyle"))])

    def of_run(self, run: Element, name: str) -> str | None:
        paragraph = next(run.iterancestors(f"{W}p"), None)
        own, paragraphs = value_of(run, "rPr/rStyle"), value_of(paragraph, "pPr/pStyle")
        return self._first(f"rPr/{name}", [run, *self._lineage(own), *self._lineage(paragraphs)])

    def is_unseen(self, run: Element) -> bool:
        switches = (self.of_run(run, name) for name in ("vanish", "strike", "dstrike"))
        return any(value not in (None, "0", "false", "off") for value in switches)

    def is_white_on_white(self, run: Element) -> bool:
        if (self.of_run(run, "color") or "").upper() != "FFFFFF":
            return False
        paragraph = next(run.iterancestors(f"{W}p"))
        is_shaded = (
            self.of_run(run, "shd")
            or self.of_run(run, "highlight")
            or self.of_paragraph(paragraph, "pPr/shd")
        )
        # A table's style or a shape may give the fill.
        return not is_shaded and next(run.iterancestors(f"{W}tc", f"{W}txbxContent"), None) is None

    def _lineage(self, name: str | None) -> Iterator[Element]:
        for _ in self._styles:  # A damaged file's styles can be based on one another.
            if name not in self._styles:
                return
            yield self._styles[name]
            name = value_of(self._styles[name], "basedOn")

    def _first(self, path: str, holders: list[Element]) -> str | None:
        return next((value for one in holders if (value := value_of(one, path)) is not None), None)
