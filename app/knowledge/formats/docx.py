"""Word files, as they read with every tracked change accepted. Comments, headers and footers are left out."""

import io
import zipfile

import mammoth
from bs4 import BeautifulSoup
from lxml import etree

from app.knowledge.formats.archive import open_archive
from app.knowledge.formats.boilerplate import remove_unseen
from app.knowledge.formats.html import text_of, write_blocks
from app.knowledge.formats.outline import Converted, Outline

_WORD = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}
_IS_ON = "[not(@w:val='0' or @w:val='false')]"
_UNSEEN = f"//w:r[w:rPr/w:vanish{_IS_ON} or w:rPr/w:dstrike{_IS_ON}] | //w:tr[w:trPr/w:del]"
_CONTENTS = [f"p[style-name='toc {level}'] => !" for level in range(1, 10)]
_STYLES = "\n".join(["p[style-name='Title'] => h1.title:fresh", *_CONTENTS])


def read_docx(content: bytes) -> Converted:
    html = mammoth.convert_to_html(
        _as_shown(open_archive(content)),
        style_map=_STYLES,
        include_embedded_style_map=False,
        convert_image=lambda _: [],
    ).value
    page = BeautifulSoup(html, "lxml")
    remove_unseen(page)
    _put_notes_in_place(page)
    title = page.select_one("h1.title")
    outline = Outline(text_of(title) if title else None)
    write_blocks(page, outline)
    return outline.finish()


def _as_shown(archive: zipfile.ZipFile) -> io.BytesIO:
    """Mammoth drops tracked deletions, but would read hidden text."""
    shown = io.BytesIO()
    with zipfile.ZipFile(shown, "w") as copy:
        for name in (name for name in archive.namelist() if "/media/" not in name):
            part = archive.read(name)
            if name.startswith(("word/document", "word/footnotes", "word/endnotes")):
                tree = etree.fromstring(part, etree.XMLParser(resolve_entities=False))
                for element in tree.xpath(_UNSEEN, namespaces=_WORD):
                    element.getparent().remove(element)
                part = etree.tostring(tree)
            copy.writestr(name, part)
    return shown


def _put_notes_in_place(page: BeautifulSoup) -> None:
    """A footnote is often the exception to its sentence."""
    for mark in page.select("sup > a[id*='note-ref-']"):
        if note := page.find("li", id=str(mark["href"]).removeprefix("#")):
            mark.replace_with(f" ({text_of(note.extract()).replace('↑', '').strip()})")
