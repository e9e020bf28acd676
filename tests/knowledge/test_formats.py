import csv
import io
import zipfile
from datetime import date

import pytest
from docx.oxml import parse_xml
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.comments import Comment
from reportlab.platypus import ListFlowable, PageBreak, Paragraph, Spacer, Table

from app.knowledge.chunking import Chunker
from app.knowledge.document import Document, UnreadableDocument
from app.knowledge.formats.csv import csv_rows
from app.knowledge.formats.outline import Outline
from app.knowledge.reading import RawDocument
from tests.files import STYLES, passages, pdf, read, saved, texts, word, workbook

WORD_XML = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
PRICES = [["Country", "Price", "Time"], ["Malta", "€9.10", "5 days"], ["Norway", "€11.80", "6 days"]]
ROWS = ["Country: Malta; Price: €9.10; Time: 5 days", "Country: Norway; Price: €11.80; Time: 6 days"]
PAGE = [
    ("Delivery", "We post every weekday."),
    *(("Prices", row) for row in ROWS),
    ("Limits", "We do not post:\n- Matches\n- Knives"),
]


def heading(text, level=2):
    return Paragraph(text, STYLES[f"Heading{level}"])


@pytest.mark.parametrize("rules", [[], [("GRID", (0, 0), (-1, -1), 0.5, "black")]])
def test_a_pdf_keeps_its_headings_lists_and_tables(rules):
    items = ListFlowable([Paragraph(text) for text in ("Matches", "Knives")], bulletType="bullet")
    story = [heading("Delivery", 1), "We post every weekday.", heading("Prices"), Table(PRICES, style=rules)]
    assert read("a.PDF", pdf(*story, heading("Limits"), "We do not post:", items)) == PAGE


def test_a_pdf_loses_its_margins_and_keeps_a_sentence_that_crosses_a_page():
    def decorate(canvas, document):
        canvas.drawString(72, 800, "Tea Ltd: terms of sale")
        canvas.drawString(72, 30, f"Sheet {document.page} of the terms")

    crossing = f"Parcels are {'very ' * 70}safe with us."
    found = passages("a.pdf", pdf("First.", Spacer(1, 640), crossing, "Last.", decorate=decorate))
    assert [(p.text, p.page(p.sentences)) for p in found] == [("First.", 1), (crossing, 1), ("Last.", 2)]


@pytest.mark.parametrize("repeated", [0, 1])
def test_a_table_runs_over_pages_under_one_header(repeated):
    rows = [["Code", "Price", "Stock"], *([f"T-{n}", f"€{n}", "Yes"] for n in range(60))]
    found = passages("a.pdf", pdf(Table(rows, repeatRows=repeated)))
    assert [p.text for p in found] == [f"Code: T-{n}; Price: €{n}; Stock: Yes" for n in range(60)]
    assert [p.page(p.sentences) for p in (found[0], found[37], found[38])] == [1, 2, 2]


def test_a_word_file_keeps_its_structure():
    document = word()
    document.add_heading("Delivery", 0)
    document.add_paragraph("We post every weekday.")
    document.add_heading("Prices")
    for row, values in zip(document.add_table(3, 3).rows, PRICES, strict=True):
        for cell, value in zip(row.cells, values, strict=True):
            cell.text = value
    document.add_paragraph().add_run("Limits").bold = True
    document.add_paragraph("We do not post:")
    for item in ("Matches", "Knives"):
        document.add_paragraph(item, "List Bullet")
    assert read("a.docx", saved(document)) == PAGE


def test_word_comments_deletions_and_hidden_text_are_not_read():
    document = word("Returns take ")
    paragraph = document.paragraphs[0]
    paragraph._p.append(parse_xml(f"<w:del {WORD_XML}><w:r><w:delText>90</w:delText></w:r></w:del>"))
    paragraph._p.append(parse_xml(f"<w:ins {WORD_XML}><w:r><w:t>30</w:t></w:r></w:ins>"))
    document.add_comment(paragraph.add_run(" days."), "We really allow 45.")
    paragraph.add_run(" Secret.").font.hidden = True
    paragraph.add_run(" Old.").font.strike = True
    document.sections[0].footer.paragraphs[0].text = "Tea Ltd"
    assert texts("a.docx", saved(document)) == ["Returns take 30 days."]


def test_a_web_page_loses_its_boilerplate():
    rows = "".join(f"<tr><td>{'<td>'.join(row)}" for row in PRICES)
    html = f"""<title>Post | Tea</title><link rel=canonical href="https://tea.example/post">
    <header><a href=/>Tea</a> Sale now on</header><ul><li><a href=/a>Pots</a><li><a href=/b>Cups</a></ul>
    <div class="x9">This site uses cookies. <button>Accept all</button></div>
    <div class="has-sidebar"><h1>Delivery</h1>We post <em>every</em> <del>other</del> weekday.<!-- No. -->
    <h2>Prices</h2><table>{rows}</table><p style="display: none">Code STAFF40</p>
    <p><b>Limits</b><p>We do not post:<ul><li>Matches<li>Knives</ul></div>
    <div id=siteFooter>Free post over €1</div><script>alert(1)</script>"""
    assert read("a.html", html.encode()) == PAGE
    assert RawDocument("a.html", html.encode()).read().url == "https://tea.example/post"


def test_a_cookie_policy_and_a_closed_accordion_are_content():
    html = """<main><h1>Privacy</h1><p>We keep orders for six years, as the tax office requires of shops.</p>
    <section id=cookies><h2>Cookies</h2><p>We set two.</p></section>
    <button aria-expanded=false aria-controls=a>Do you sell data?</button><div id=a hidden>No.</div></main>"""
    assert read("a.htm", html.encode())[1:] == [("Cookies", "We set two."), ("Do you sell data?", "No.")]


def test_merged_cells_are_repeated_in_every_row():
    html = """<table><tr><th rowspan=2>Zone<th colspan=2>Express<tr><th>Price<th>Time
    <tr><td>North<td rowspan=2>€5<td>1 day<tr><td>South<td>2 days</table>"""
    assert texts("a.html", html.encode())[1] == "Zone: South; Express Price: €5; Express Time: 2 days"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("above", ["", "Prices, spring\r\n\r\n", "Prices{0}{0}\r\n{0}{0}\r\n", "sep={0}\r\n"])
def test_a_csv_reads_the_same_however_it_was_saved(encoding, separator, above):
    text = above.format(separator) + "\r\n\r\n".join(separator.join(row) for row in PRICES)
    assert texts("a.CSV", text.encode(encoding)) == ROWS


def test_decimal_commas_stay_in_their_cells():
    assert texts("a.csv", b"Tea;Price\nAssam;4,50\nSencha;7,25\n")[0] == "Tea: Assam; Price: 4,50"


@pytest.mark.parametrize("header", ["QUESTION;Answer;Notes\n", "Pregunta;Respuesta;\n"])
def test_a_sheet_of_questions(header):
    assert read("a.csv", f"{header}Do you wrap gifts?;Yes, for €2.;Ask Pat first\n".encode()) == [
        ("Do you wrap gifts?", "Yes, for €2.")
    ]


def test_rows_marked_for_staff_are_left_out():
    sheet = b"Question,Answer,Audience\nOpen?,Daily.,customers\nMargin?,40%.,Staff only\n"
    assert texts("a.csv", sheet) == ["Daily."]


def test_a_workbook_reads_as_it_looks():
    book = workbook(
        ["Teas"], [], ["Tea", "Price", "Cost", "Off"], ["Assam", 4.5, 1.1, 0.15], ["Old", 1, 1, 0]
    )
    sheet = book.active
    sheet.merge_cells("A1:D1")
    sheet["B4"].number_format, sheet["D4"].number_format = "#,##0.00\\ [$€-C0A]", "0%"
    sheet["A4"].comment = Comment("Stale stock", "Pat")
    sheet.column_dimensions["C"].hidden = sheet.row_dimensions[5].hidden = True
    book.create_sheet("Margins").append(["Assam", "75%"])
    book["Margins"].sheet_state = "hidden"
    assert read("a.xlsx", saved(book)) == [("Teas", "Tea: Assam; Price: 4.50 €; Off: 15%")]


@pytest.mark.parametrize(
    ("sheet", "last"),
    [
        ("Standard,Free\nExpress,€9", ("A", "Express; €9")),
        ("Kettle,1L,20\nToaster,2 slot,25", ("A", "Toaster; 2 slot; 25")),
        ("Size,36,38\nChest,91,96", ("A", "Size: Chest; 36: 91; 38: 96")),
        (
            "Land,Days,Price\nMalta,2,4.95\n\nLand,Window,Fee\nMalta,30,0",
            ("A", "Land: Malta; Window: 30; Fee: 0"),
        ),
        (
            "Tea,Size,Price\nBlack,,\nBasic,1L,20\nGreen,,\nBasic,2L,25",
            ("Green", "Tea: Basic; Size: 2L; Price: 25"),
        ),
        (
            "Tea Ltd,Price list\nTea,Size,Price\nAssam,1L,20",
            ("Tea Ltd: Price list", "Tea: Assam; Size: 1L; Price: 20"),
        ),
        ("Updated,1 March 2026\nTea,Price\nAssam,4", ("Updated: 1 March 2026", "Tea: Assam; Price: 4")),
        ("Zone,Fast,Fast\nZone,Price,Days\nNorth,9,1", ("A", "Zone: North; Fast Price: 9; Fast Days: 1")),
        ("Question,Answer,Status\nOpen?,Daily.,Live\nFree?,Yes.,Archived", ("Open?", "Daily.")),
    ],
)
def test_every_value_keeps_its_own_name(sheet, last):
    assert read("a.csv", sheet.encode())[-1] == last


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p><b class=was-price>€6</b> €4<span class=cents>95</span>, or €5<sup>1</sup>", ["€4.95, or €5 ¹"]),
        (
            "<table><tr><th>Warranty<td>Two years<tr><th>Weight<td>2 kg</table>",
            ["Warranty; Two years", "Weight; 2 kg"],
        ),
        ("<div><h1>Returns</h1><p>30 days.</div><article>Our blog.</article>", ["30 days.", "Our blog."]),
        (
            "<main><p>30 days.<section class=article-comments><h2>Comments</h2>I heard 90.</section>",
            ["30 days."],
        ),
        (
            "<main><div class='content has-sidebar'>30 days.</div><p class=d-none>Free.<p>Ask us about it.",
            ["30 days.", "Ask us about it."],
        ),
        ("<p>Is it free?</p><div style='display:none'>No.</div>", ["Is it free? No."]),
        ("<h2>Free over €50</h2><h2>Returns</h2>30 days.", ["Free over €50", "30 days."]),
    ],
)
def test_a_web_page_reads_as_it_looks(html, expected):
    assert texts("a.html", html.encode()) == expected


def test_each_tab_keeps_its_label():
    html = """<button role=tab aria-controls=a>UK</button><button role=tab aria-controls=b>EU</button>
    <div id=a>It costs £3.</div><div id=b hidden>It costs £12.</div>"""
    assert read("a.html", html.encode()) == [("UK", "It costs £3."), ("EU", "It costs £12.")]


def test_a_pdf_reads_as_it_looks():
    prices = Table([["Tea", "Size", "Price"], ["Black"], ["Basic", "1L", "20"], ["Pro", "2L", "30"]])
    clauses = Table(
        [["1.1", "You may return goods within 30 days."], ["1.2", "Sale items must come back in 7."]]
    )
    found = read(
        "a.pdf",
        pdf("Now <strike>14.95</strike> 9<super>99</super> <u>euros</u>.", prices, heading("Terms"), clauses),
    )
    assert [text for _, text in found[:3]] == [
        "Now 9.99 euros.",
        "Tea: Basic; Size: 1L; Price: 20",
        "Tea: Pro; Size: 2L; Price: 30",
    ]
    assert found[3] == ("Terms", "1.1 You may return goods within 30 days.")


@pytest.mark.parametrize(
    ("value", "pattern", "shown"),
    [
        (1.5, "0.###", "1.5"),
        (20, "0.##", "20"),
        (2, 'General" kg"', "2 kg"),
        (3, '0.00" €/100g"', "3.00 €/100g"),
        (100, "0", "100"),
    ],
)
def test_a_number_keeps_its_format(value, pattern, shown):
    book = workbook(["Tea", "Amount"], ["Assam", value])
    book.active["B2"].number_format = pattern
    assert texts("a.xlsx", saved(book)) == [f"Tea: Assam; Amount: {shown}"]


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", bytes(51_000_000))
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.pdf", lambda: pdf("Text.", encrypt="secret"), "encrypted"),
        ("a.pdf", lambda: pdf("Text.")[:400], "damaged"),
        ("a.pdf", lambda: pdf(*["Text.", PageBreak()] * 501), "over 500 pages"),
        ("a.docx", lambda: b"\xd0\xcf\x11\xe0....", "encrypted"),
        ("a.docx", lambda: saved(word("Text."))[:900], "damaged"),
        ("a.docx", bomb, "unpacks to over 50 MB"),
        ("a.docx", lambda: saved(word("Audience: staff", "Margins are 40%.")), "look like settings"),
        ("a.xlsx", lambda: saved(workbook(["Tea", "Price"], ["Assam", "=2*2"])), "B2 has no saved result"),
        ("a.csv", lambda: b"Tea,Price\nAssam,4,50\n", "3 cells under 2 headings"),
        ("a.csv", lambda: b'Tea,Note\nAssam,"strong\nSencha,mild\n', "never closed"),
        ("a.csv", lambda: b"Audience;staff\n\nTea;Cost\nAssam;1\n", "look like settings"),
        ("a.doc", lambda: b"Text.", "kind of file is not read"),
        ("a.txt", lambda: bytes(20_000_001), "over 20 MB"),
    ],
)
def test_a_file_that_cannot_be_read_gets_its_cause(name, make, cause):
    with pytest.raises(UnreadableDocument, match=cause):
        RawDocument(name, make()).read()


@pytest.mark.parametrize(
    ("head", "may_withdraw"),
    [
        ("title: Returns: new", False),
        ("title: Returns: new\naudience: customers", False),
        ("title: Returns: new\naudience: staff", True),
        ("audiance: staff", True),
        ("draft: true", True),
        ("effective_date: 01/02/2020", False),
        ("effective_date: 01/12/2026", False),
        ("expires: 01/12/2026", True),
        ("expires: 01/02/2030", False),
        ("expires: soon", True),
    ],
)
def test_what_a_broken_file_may_have_meant(head, may_withdraw):
    source = RawDocument("a.md", f"---\r\n{head}\r\n---\r\nText.".encode())
    assert source.may_withdraw(date(2026, 6, 1)) is may_withdraw


CELLS = st.text("ab ,;\"'*_<>&[]#`é\n", min_size=1, max_size=12).map(lambda text: f"x{text}y")


@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_any_cells_come_back_from_a_csv(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL).writerows([("Name", "Note"), *rows])
    assert csv_rows(text.getvalue().encode())[1:] == [*map(list, rows)]


@given(CELLS.map(lambda text: " ".join(text.split())))
def test_converted_text_is_never_taken_for_markup(text):
    outline = Outline()
    outline.paragraph(text)
    outline.table([["Name", "Note"], [f"{text}|", "n"]])
    document = Document("a.pdf", "A", outline.finish().body, syntax="converted")
    found = Chunker(len, 500).passages(document)
    assert [passage.text for passage in found] == [text, f"Name: {text}|; Note: n"]
