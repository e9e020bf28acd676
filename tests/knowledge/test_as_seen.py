"""Nothing that a person sees is dropped in silence, and nothing that they cannot see is served."""

import io
import json
from datetime import datetime, timedelta
from pathlib import Path

import pypdfium2
import pytest
from docx.oxml import parse_xml
from docx.shared import RGBColor
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.styles import Font
from reportlab.lib.utils import ImageReader
from reportlab.platypus import Table

from app.knowledge.document import UnreadableDocument
from app.knowledge.formats import ocr
from app.knowledge.formats.number_format import shown
from app.knowledge.formats.pdf import read_pdf
from app.knowledge.losses import losses
from app.knowledge.marking import find_marking
from app.knowledge.reading import RawDocument
from tests.files import drawn, passages, pdf, read, saved, texts, word, workbook
from tests.helpers import STAFF, chat, look, put, staff

MISREAD = Path(__file__).with_name("misread")
CASES = [json.loads(line) for line in (MISREAD / "expected.jsonl").read_text("utf-8").splitlines()]
WORD_XML = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def warnings(name, content):
    return " ".join(
        RawDocument(name, content.encode() if isinstance(content, str) else content).read().warnings
    )


def links(name, content):
    return [link for passage in passages(name, content) for one in passage.sentences for link in one.links]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_file_that_is_easily_misread(case):
    name, content = case["file"], (MISREAD / case["file"]).read_bytes()
    if name.startswith("xlsx-formula"):
        with pytest.raises(UnreadableDocument, match="no saved result"):
            passages(name, content)
        return
    public = [one.text_in_context for one in passages(name, content) if one.document.is_for_customers]
    text = "\n".join([*public, *(url for _, url in links(name, content))])
    assert [part for part in case["must_contain"] if part not in text] == []
    assert [part for part in case["must_not_contain"] if part in text] == []
    assert "was left out: " not in warnings(name, content)


@pytest.mark.parametrize(
    ("name", "content", "warning"),
    [
        ("a.md", "Open daily.\n\n<!-- To do\n\nClosed in May.", "never closed"),
        ("a.html", "<p>Open daily.<!-- To do <p>Closed in May.", "never closed"),
        ("a.md", "Open daily. {% comment %} Closed in May.", "never closed"),
        ("a.md", "Open daily.\n\n| Tea | Price |\n|-|-|\n| Assam | €4 | Sold out |", "Sold out"),
        ("a.md", "Open daily.\n\n" + "".join(f"{'  ' * n}- level{n}\n" for n in range(40)), "level3"),
        ("a.csv", "Question,Answer,Fee\nGift wrap?,Yes.,€2 each", "€2 each"),
        (
            "a.html",
            "<table><tr><th>Plan<th>Post<tr><td>Plus<td><img src=i7.png></table>",
            "icon with no label",
        ),
        ("a.mdx", "Open daily.\n\n<Prices />", "<Prices>"),
    ],
)
def test_a_loss_is_named(name, content, warning):
    assert warning in warnings(name, content)


def test_what_follows_a_deep_list_or_a_stray_comment_mark_is_read():
    page = "".join(f"{'  ' * n}- step\n" for n in range(12)) + "\nType <!-- to begin.\n\nClosed in May."
    assert (texts("a.md", page)[-2:], warnings("a.md", page)) == (
        ["Type <!-- to begin.", "Closed in May."],
        "",
    )


@given(st.lists(st.text("abc12 é", min_size=1), min_size=1), st.integers(0))
def test_a_line_is_reported_only_if_it_is_lost(lines, position):
    visible = [("", line) for line in lines]
    assert losses(visible, reversed(lines)) == []
    visible.insert(position % len(lines), ("page 2", "a zebra"))
    assert losses(visible, lines) == ["this text (page 2) was left out: “a zebra”"]


def test_a_loss_is_shown_to_staff(client):
    put(client, "a.md", b"Open daily.\n\n<!-- Closed in May.", audience="customers")
    assert "never closed" in staff(client, "documents/a.md")["warnings"][0]
    assert staff(client, "documents")["items"][0]["warnings"] == staff(client, "documents/a.md")["warnings"]


@pytest.mark.parametrize(
    "line",
    [
        "INTERNAL",
        "Tea Ltd | Staff only",
        "**For internal use only.**",
        "Refunds (internal)",
        "Classification: Confidential",
        "This page is for staff only.",
        "SOLO USO INTERNO",
        "Nur für den internen Gebrauch",
        "INTERNAL USE ONLY Refund rules",
    ],
)
def test_a_marking(line):
    assert find_marking([line])


@pytest.mark.parametrize(
    "line",
    [
        "Internal memory",
        "INTERNAL DOORS",
        "Aerial: internal",
        "The car park is staff only.",
        "Your details are confidential.",
        "Restricted items",
        "For external use only.",
    ],
)
def test_no_marking(line):
    assert not find_marking([line])


def test_a_marked_page_is_held_back_until_its_audience_is_stated(start, serve, kb):
    service, question = start(), "How much is the goodwill credit?"
    (kb / "credit.md").write_text(
        "Staff only\n\n# Goodwill credit\n\nThe goodwill credit for a late order is €75."
    )
    look(service)
    with serve(service) as client:
        assert "75" not in chat(client, question)["answer"]
        assert "held back" in staff(client, "documents/credit.md")["warnings"][0]
        client.patch("/v1/documents/credit.md", json={"audience": "customers"}, headers=STAFF)
        assert "75" in chat(client, question)["answer"]
        assert put(client, "returns.md", b"INTERNAL\n\nRefuse all returns.")["status"] == "staff"


@pytest.mark.parametrize(
    ("value", "pattern", "text"),
    [
        (17, '[=0]"Sold out";[=1]"Last one";0" in stock"', "17 in stock"),
        (1, '[=0]"Sold out";[=1]"Last one";0" in stock"', "Last one"),
        (5551234567, "[<=9999999]###-####;(###) ###-####", "(555) 123-4567"),
        (612345678, r"0#\ ##\ ##\ ##\ ##", "06 12 34 56 78"),
        (8001, "00000", "08001"),
        (1.5, '# ?/?" in"', "1 1/2 in"),
        (1.5, r"#\ ?/?", "1 1/2"),
        (0.1 + 0.2, "General", "0.3"),
        (-4.5, "0.00;(0.00)", "(4.50)"),
        (timedelta(hours=36), "[h]:mm", "36:00"),
        (datetime(2026, 3, 4), "d mmm", "4 Mar"),
        (datetime(2026, 3, 4), "mm-dd-yy", "2026-03-04"),
        ("cost price", ";;;", ""),
    ],
)
def test_a_number_format(value, pattern, text):
    assert shown(value, pattern) == text


def test_a_workbook_with_white_text_a_merged_row_and_a_formula_for_a_link():
    book = workbook(
        ["Tea", "Page"], ["Black"], ["Assam", '=HYPERLINK("https://tea.example/a","More")', "cost 1"]
    )
    book.active.merge_cells("A2:B2")
    book.active["C3"].font = Font(color="FFFFFFFF")
    assert read("a.xlsx", saved(book)) == [("Black", "Tea: Assam; Page: More")]
    assert links("a.xlsx", saved(book)) == [("More", "https://tea.example/a")]


@pytest.mark.parametrize(
    ("sheet", "last"),
    [
        ("Zone,Slow,,Fast,\n,2 kg,9 kg,2 kg,9 kg\nNorth,1,2,3,4", "Slow 9 kg: 2; Fast 2 kg: 3; Fast 9 kg: 4"),
        (
            ",Slow,,Fast,\nZone,Price,Days,Price,Days\nNorth,1,2,3,4",
            "Slow Days: 2; Fast Price: 3; Fast Days: 4",
        ),
        ("Zone,Price,,Days,Fee\nNorth,1,,2,3\nSouth,4,,5,6", "Zone: South; Price: 4; Days: 5; Fee: 6"),
        ("Zone,Price,Zone,Price\nNorth,1,East,3\nSouth,2,West,4", "Zone: West; Price: 4"),
        ("Zone,Price,Weight\nUnit,€,kg\nNorth,1,2", "Zone: North; Price (€): 1; Weight (kg): 2"),
        ("Carrier,Blue Van\nPhone,0123 456\nAddress,Unit 4", "Address; Unit 4"),
        ("Tea,Organic\nAssam,✓\nSencha,✗", "Tea: Sencha; Organic: No"),
    ],
)
def test_the_shape_of_a_table(sheet, last):
    assert texts("a.csv", sheet)[-1].endswith(last)


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("- [x] Visa\n- [ ] Cash", "- Yes: Visa\n- No: Cash"),
        ("Gift wrap: ☐ Yes ☒ No", "Gift wrap: No"),
        ("We take: Visa ☒ Cash ☐", "We take: Yes: Visa; No: Cash"),
        ("☐ Pack it well", "☐ Pack it well"),
    ],
)
def test_tick_boxes(page, expected):
    assert texts("a.md", page) == [expected]


@pytest.mark.parametrize(
    ("style", "is_seen"),
    [
        (".a{display:none}", False),
        ("main>p.a{visibility:hidden}", False),
        (".a{color:#fff}", False),
        (".a{position:absolute;left:-9999px}", False),
        (".a{display:none!important} main .a{display:block}", False),
        ("main .a{display:block} .a{display:none}", True),
        ("@media print{.a{display:none}}", True),
        (".a{display:none} @media (min-width:48em){.a{display:block}}", True),
        (".a{display:none} .open .a{display:block}", True),
        (".a{opacity:0;transition:opacity 1s}", True),
        (".a{color:#fff} main{background:#000}", True),
        (".a::after{display:none} body{visibility:hidden}", True),
    ],
)
def test_a_style_sheet(style, is_seen):
    html = f"<style>{style}</style><body><main><p>We open at nine every day.<p class=a>Closed in May.</main>"
    assert texts("a.html", html) == ["We open at nine every day.", *["Closed in May."] * is_seen]


@pytest.mark.parametrize(
    "tabs",
    [
        "<ul class=nav-tabs><li><a href=#a>UK</a><li><a href=#b>EU</a></ul>"
        "<div id=a>£3<p></div><div id=b hidden>£9</div>",
        "<ul role=tablist><li role=tab>UK<li role=tab>EU</ul>"
        "<div role=tabpanel>£3</div><div role=tabpanel hidden>£9</div>",
    ],
)
def test_a_tabs_label_ends_with_its_panel(tabs):
    html = f"<main><h1>Post</h1><div>{tabs}</div><p>All is tracked.</main>"
    assert read("a.html", html) == [("UK", "£3"), ("EU", "£9"), ("Post", "All is tracked.")]


def test_icons_and_a_list_of_links_in_a_web_page():
    html = """<main><table><tr><th>Perk<th>Basic<th>Plus<tr><td>Post<td><i class="fa fa-times"></i>
    <td><span class=material-icons>check</span></table><p>Follow these links:
    <ul><li><a href=/a>Get a label</a><li><a href=b>Book a <b>van</b></a></ul></main>"""
    assert texts("a.html", html)[0] == "Perk: Post; Basic: No; Plus: Yes"
    assert links("a.html", html) == [("Get a label", "/a"), ("Book a van", "b")]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (
            "<p>Write to <span data-cfemail=422302206c2b2d>[email protected]</span>.",
            ("Post", "Write to a@b.io."),
        ),
        ('<p class="wow fadeIn" style="visibility:hidden">It is £3.', ("Post", "It is £3.")),
        ("<a href=javascript:window.print()>Print</a><p>It is £3.", ("Post", "It is £3.")),
        ("<p>It is £3.</p><form><label>Name</label><input></form>", ("Post", "It is £3.")),
        ("<p><span class=visually-hidden>Regular price</span>It is £3.", ("Post", "It is £3.")),
        ("<div><a href=#a data-toggle=collapse>Is it dear?</a><p id=a>No.</div>", ("Is it dear?", "No.")),
    ],
)
def test_what_site_builders_write(markup, expected):
    assert read("a.html", f"<main><h1>Post</h1>{markup}</main>") == [expected]


def test_a_countrys_own_version_is_named():
    versions = "".join(f"<link rel=alternate hreflang=en-{code} href=/{code}>" for code in ("gb", "au"))
    (passage,) = passages("a.html", f"<html lang=en-AU>{versions}<h1>Post</h1><p>It is $3.")
    assert passage.text_in_context == "Post (Australia): It is $3."


def test_word_numbers_its_clauses_and_its_footer_is_read_once():
    document = word()
    levels = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="{start}"/><w:numFmt w:val="{kind}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
        for n, (start, kind, text) in enumerate([(4, "decimal", "%1."), (1, "lowerLetter", "%1(%2)")])
    )
    numbering = document.part.numbering_part.element
    numbering.insert(0, parse_xml(f'<w:abstractNum {WORD_XML} w:abstractNumId="90">{levels}</w:abstractNum>'))
    numbering.append(parse_xml(f'<w:num {WORD_XML} w:numId="90"><w:abstractNumId w:val="90"/></w:num>'))
    for level, text in [(0, "Returns"), (1, "Tea"), (1, "Pots"), (0, "Refunds")]:
        numbered = f'<w:numPr {WORD_XML}><w:ilvl w:val="{level}"/><w:numId w:val="90"/></w:numPr>'
        document.add_paragraph(text)._p.get_or_add_pPr().append(parse_xml(numbered))
    document.add_paragraph().add_run("Give in if they insist.").font.color.rgb = RGBColor(255, 255, 255)
    document.sections[0].footer.paragraphs[0].text = "All prices exclude tax."
    assert texts("a.docx", saved(document)) == [
        "4. Returns\n  - 4(a) Tea\n  - 4(b) Pots\n5. Refunds",
        "All prices exclude tax.",
    ]


def test_a_pdf_with_a_covered_line_white_on_a_band_a_link_and_a_watermark():
    def draw(canvas):
        canvas.drawString(72, 700, "Returns take 90 days.")
        canvas.setFillColor("white")
        canvas.rect(70, 695, 200, 18, stroke=0, fill=1)
        canvas.setFillColor("black")
        canvas.drawString(72, 700, "Returns take 30 days.")
        canvas.rect(70, 645, 200, 18, fill=1)
        canvas.setFillColor("white")
        canvas.drawString(72, 650, "Start here.")
        canvas.linkURL("https://tea.example/start", (99, 645, 124, 662))
        canvas.setFillColor("grey")
        canvas.rotate(45)
        canvas.setFontSize(60)
        canvas.drawString(300, 100, "INTERNAL")

    assert " ".join(texts("a.pdf", drawn(draw))) == "Returns take 30 days. Start here."
    assert links("a.pdf", drawn(draw)) == [("here", "https://tea.example/start")]
    assert "held back" in warnings("a.pdf", drawn(draw))


def test_a_pdf_with_drawn_boxes_and_a_form():
    def draw(canvas):
        canvas.drawString(72, 740, "Return it within")
        canvas.acroForm.textfield(value="45", x=160, y=735, width=30, height=18)
        canvas.drawString(195, 740, "days.")
        canvas.acroForm.checkbox(checked=True, x=72, y=698, size=11)
        canvas.drawString(90, 700, "Visa")
        canvas.rect(72, 678, 11, 11)
        canvas.drawString(90, 680, "Cash")

    assert texts("a.pdf", drawn(draw)) == ["Return it within 45 days.\n- Yes: Visa\n- No: Cash"]


def test_a_table_with_rules_only_between_some_rows_and_columns():
    rows = [["Zone", "Price", "Days"], ["North", "€4", "2"], ["South", "€5", "2"]]
    rules = [("BOX", (0, 0), (-1, -1), 1, "black"), ("BOX", (0, 0), (-1, 0), 1, "black")]
    rules += [("LINEAFTER", (0, 0), (0, -1), 1, "black"), ("LINEAFTER", (1, 1), (1, -1), 1, "black")]
    assert texts("a.pdf", pdf(Table(rows, style=rules))) == [
        "Zone: North; Price: €4; Days: 2",
        "Zone: South; Price: €5; Days: 2",
    ]


def scan(turns=0, words=None):
    page = pypdfium2.PdfDocument(pdf("Opened tea costs a fee of 15%."))[0]
    picture = io.BytesIO()
    page.render(2).to_pil().rotate(90 * turns).save(picture, "PNG")

    def draw(canvas):
        canvas.drawImage(ImageReader(picture), 0, 0, 595, 842)
        if words:
            text = canvas.beginText(78, 754)
            text.setTextRenderMode(3)
            text.setFont("Helvetica", 10)
            text.textLine(words)
            canvas.drawText(text)

    return draw


def test_a_scan_is_read_even_upside_down():
    assert texts("a.pdf", drawn(scan(2))) == ["Opened tea costs a fee of 15%."]


def test_without_ocr_a_scan_is_named_unless_it_is_searchable(monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    (warning,) = read_pdf(drawn(lambda canvas: canvas.drawString(72, 700, "Hello."), scan())).warnings
    assert "page 2" in warning and "ocr extra" in warning
    with pytest.raises(UnreadableDocument, match="scanned"):
        read_pdf(drawn(scan()))
    searchable = read_pdf(drawn(scan(words="Opened tea costs a fee of 15%.")))
    assert (searchable.body, searchable.warnings) == ("Opened tea costs a fee of 15%.\n", [])
