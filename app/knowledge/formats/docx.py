"""Word files, as they read with every tracked change accepted. Comments are left out."""

import io
import re
import zipfile
from collections.abc import Iterator

import mammoth
from bs4 import BeautifulSoup
from bs4.element import NavigableString
from lxml import etree
from mammoth.images import img_element

from app.knowledge.formats.archive import open_archive, read_xml
from app.knowledge.formats.docx_numbering import labels
from app.knowledge.formats.docx_styles import Element, W, WordStyles, value_of
from app.knowledge.formats.html import mark_links, text_of, write_blocks
from app.knowledge.formats.html_seen import as_seen
from app.knowledge.formats.outline import Converted, Outline
from app.knowledge.formats.small_print import is_a_statement
from app.knowledge.ticks import in_symbol_font

_CONTENTS = [f"p[style-name='toc {level}'] => !" for level in range(1, 10)]
_STYLES = "\n".join(["p[style-name='Title'] => h1.title:fresh", *_CONTENTS])
# Carries a paragraph's number through Mammoth, which would count every list from 1.
_NUMBER = "\ufdd2"
_NUMBERED = re.compile(f"{_NUMBER}(.*?){_NUMBER}")
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"


def read_docx(content: bytes) -> Converted:
    archive, outline = open_archive(content), Outline()
    styles = WordStyles(
        read_xml(archive, "word/styles.xml") if "word/styles.xml" in archive.namelist() else None
    )
    html = mammoth.convert_to_html(
        _as_shown(archive, styles, outline),
        style_map=_STYLES,
        include_embedded_style_map=False,
        convert_image=img_element(lambda _: {}),
    ).value
    page = BeautifulSoup(html, "lxml")
    as_seen(page, outline.warnings)
    _put_numbers_in_place(page)
    _put_notes_in_place(page)
    title = page.select_one("h1.title")
    outline.title = text_of(title) if title else None
    mark_links(page, outline)
    write_blocks(page, outline)
    outline.margins += _margins(archive, styles)
    for statement in dict.fromkeys(filter(is_a_statement, outline.margins)):
        outline.paragraph(statement)
    return outline.finish()


def _as_shown(archive: zipfile.ZipFile, styles: WordStyles, outline: Outline) -> io.BytesIO:
    """Mammoth drops tracked deletions, but would read hidden text."""
    shown, names = io.BytesIO(), archive.namelist()
    with zipfile.ZipFile(shown, "w") as copy:
        for name in (name for name in names if "/media/" not in name):
            if not name.startswith(("word/document", "word/footnotes", "word/endnotes")):
                copy.writestr(name, archive.read(name))
                continue
            tree = read_xml(archive, name)
            _remove_unseen(tree, styles, outline)
            outline.visible += [("", text) for text in _paragraphs(tree)]
            if "word/numbering.xml" in names:
                for paragraph, label in labels(tree, read_xml(archive, "word/numbering.xml"), styles):
                    run = etree.Element(f"{W}r")
                    etree.SubElement(run, f"{W}t").text = f"{_NUMBER}{label}{_NUMBER}"
                    paragraph.insert(paragraph.find(f"{W}pPr") is not None, run)
            copy.writestr(name, etree.tostring(tree))
    return shown


def _remove_unseen(tree: Element, styles: WordStyles, outline: Outline) -> None:
    has_a_page_color = tree.find(f"{W}background") is not None
    unseen = [row for row in tree.iter(f"{W}tr") if value_of(row, "trPr/del")] + list(
        tree.iter(f"{W}moveFrom")
    )
    for run in tree.iter(f"{W}r"):
        if styles.is_unseen(run):
            unseen.append(run)
        elif not has_a_page_color and (run.findtext(f"{W}t") or "").strip() and styles.is_white_on_white(run):
            unseen.append(run)
            outline.warnings.append("white text on the white page was left out")
        elif (fonts := run.find(f"{W}rPr/{W}rFonts")) is not None:
            for text in run.iter(f"{W}t"):
                text.text = in_symbol_font(text.text or "", fonts.get(f"{W}ascii", ""))
    emptied = {paragraph for one in unseen for paragraph in one.iterancestors(f"{W}p")}
    for element in unseen:
        element.getparent().remove(element)
    # A hidden step takes no number.
    for paragraph in (one for one in emptied if one.find(f".//{W}r") is None):
        paragraph.clear()


def _paragraphs(tree: Element) -> Iterator[str]:
    """Less the table of contents, and the second copy that Word keeps of a text box."""
    for paragraph in tree.iter(f"{W}p"):
        is_contents = re.match(r"toc|tdc|verzeichnis|tm\d", value_of(paragraph, "pPr/pStyle") or "", re.I)
        if not is_contents and next(paragraph.iterancestors(_FALLBACK), None) is None:
            own = (
                one
                for one in paragraph.iter(f"{W}t", f"{W}tab", f"{W}br")
                if next(one.iterancestors(f"{W}p")) is paragraph
            )
            yield "".join(one.text or "  " for one in own).strip()


def _margins(archive: zipfile.ZipFile, styles: WordStyles) -> Iterator[str]:
    for name in archive.namelist():
        if re.fullmatch(r"word/(header|footer)\d*\.xml", name):
            _remove_unseen(tree := read_xml(archive, name), styles, Outline())
            yield from _paragraphs(tree)
            yield from (watermark.get("string", "") for watermark in tree.iter("{*}textpath"))


def _put_numbers_in_place(page: BeautifulSoup) -> None:
    for text in page.find_all(string=_NUMBERED):
        label, item = _NUMBERED.findall(str(text))[0], text.find_parent("li")
        figure = re.fullmatch(r"(\d+)[.)]?", label) if item else None
        if item and item.parent:
            item["value"] = figure[1] if figure else ""
            item.parent.name = "ol" if figure else item.parent.name
        text.replace_with(_NUMBERED.sub("" if figure else r"\1 ", str(text)))


def _put_notes_in_place(page: BeautifulSoup) -> None:
    """A footnote is often the exception to its sentence."""
    for mark in page.select("sup > a[id*='note-ref-']"):
        if note := page.find("li", id=str(mark["href"]).removeprefix("#")):
            for back in note.select("a[href*='note-ref-']"):
                back.extract()
            parts = [
                part
                for block in note.extract().find_all("p")
                for part in [NavigableString(" "), *block.children]
            ]
            mark.replace_with(" (", *parts[1:], ")")
