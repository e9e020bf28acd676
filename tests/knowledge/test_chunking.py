import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.knowledge.chunking import Chunker
from tests.helpers import parse_document


def count(text):
    return len(text.split())


def cut(markdown, limit=60):
    return Chunker(count, limit).passages(parse_document("help-page.md", markdown))


def test_a_row_keeps_its_column_names_and_quotes_as_written():
    _, row = cut("# Post\n\n## Prices\n\n| Zone | Price |\n|--|--|\n| North | €3 |\n| **South** | €4 |\n")
    assert row.text_in_context == "Post > Prices: Zone: South; Price: €4"
    assert (row.section, row.quote(row.sentences)) == ("Prices", "| **South** | €4 |")


def test_a_list_keeps_its_lead_in():
    (passage,) = cut("We refuse:\n\n* cheques\n* gold\n")
    assert passage.text_in_context == "Help page: We refuse:\n- cheques\n- gold"


def test_every_part_of_a_long_list_repeats_the_lead_in():
    passages = cut("We refuse these:\n\n" + "".join(f"- item number {n}\n" for n in range(40)), limit=30)
    assert len(passages) > 1
    assert all(passage.text.startswith("We refuse these:\n- item") for passage in passages)
    assert passages[-1].quote(passages[-1].sentences).startswith("item number")


def test_every_part_of_a_wide_row_names_the_row():
    columns = [f"Column{n}" for n in range(30)]
    passages = cut(f"|Model|{'|'.join(columns)}|\n|{'-|' * 31}\n|Alpha|{'yes|' * 30}\n", limit=24)
    assert all(passage.text.startswith("Model: Alpha; Column") for passage in passages)
    assert sum(passage.text.count(": yes") for passage in passages) == 30


def test_headings_nest_and_reset():
    passages = cut("# T\n\n## A\n\n### B\n\none\n\nC\n---\n\ntwo\n")
    assert [passage.context for passage in passages] == ["T > A > B", "T > C"]


def test_markup_is_readable_and_the_quote_is_the_source():
    (passage,) = cut("> See **our [terms](https://a.example)**\n> today &amp; save. Then pay.\n")
    assert passage.text == "See our terms today & save. Then pay."
    assert passage.quote(passage.sentences[1:]) == "Then pay."


def test_comments_and_struck_out_text_are_never_read_out():
    (passage,) = cut("It costs ~~€9~~ €7. <!-- Staff may go\n\nto €5. --> Pay by card.\n")
    assert passage.text == "It costs €7. Pay by card."
    assert "€5" not in passage.quote(passage.sentences)


PIECES = [
    "\n",
    "\n\n",
    "- ",
    "1. ",
    "> ",
    "    ",
    ". ",
    ": ",
    " ",
    " ",
    " ",
    "\n\n|a|b|\n|-|-|\n|",
    "|",
    "\n## Heading\n",
]


@given(st.lists(st.sampled_from(PIECES), max_size=150), st.integers(18, 40))
def test_passages_fit_and_quote_their_document(separators, limit):
    markdown = "start " + "".join(f"Word{n}x{separator}" for n, separator in enumerate(separators))
    for passage in cut(markdown, limit):
        assert count(passage.text_in_context) <= limit
        own = [sentence for sentence in passage.sentences if sentence.span and passage.kind != "row"]
        assert set(re.findall(r"Word\d+x", " ".join(s.text for s in own))) <= set(
            re.findall(r"Word\d+x", passage.quote(own))
        )


@given(st.lists(st.sampled_from(PIECES[:11]), max_size=200), st.integers(18, 40))
def test_no_word_is_lost(separators, limit):
    markdown = "start " + "".join(f"Word{n}x{separator}" for n, separator in enumerate(separators))
    kept = " ".join(passage.text for passage in cut(markdown, limit))
    assert set(re.findall(r"Word\d+x", kept)) == set(re.findall(r"Word\d+x", markdown))


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        (
            "**Spain**\n\nCosts €4.\n\n**Malta**\nCosts €9.",
            ["Help page > Spain: Costs €4.", "Help page > Malta: Costs €9."],
        ),
        (
            "SHIPPING\nCosts €4.\n\nNO REFUNDS",
            ["Help page > SHIPPING: Costs €4.", "Help page > SHIPPING: NO REFUNDS"],
        ),
        ("<h2>Post</h2>\n\nCosts €4.", ["Help page > Post: Costs €4."]),
        (
            "# Spain\n\nCosts €4.\n\n# Malta\n\nCosts €9.",
            ["Help page > Spain: Costs €4.", "Help page > Malta: Costs €9."],
        ),
        ("Costs €4.\n------\n", ["Help page: Costs €4."]),
        ("Q: Do you wrap?\n\nA: No.", ["Help page: Q: Do you wrap? A: No."]),
        ("**Sales are final.** Others *are not.* Ask.", ["Help page: Sales are final. Others are not. Ask."]),
        ("Post is free.[^1]\n\n[^1]: Except islands.", ["Help page: Post is free. (Except islands.)"]),
        ("Just [email us](mailto:a@b.example).", ["Help page: Just email us (a@b.example)."]),
        ("<del>Old one.\n\nOld two.</del> New.\n\n<div hidden><div>A</div>Staff</div>", ["Help page: New."]),
        (
            "Paste the `<script>` tag.\n\nThen save.",
            ["Help page: Paste the <script> tag.", "Help page: Then save."],
        ),
        (
            "<table><tr><th>Zone</th><th>Fee</th></tr>\n<tr><td>A</td><td>€4</td></tr></table>",
            ["Help page: Zone: A; Fee: €4"],
        ),
        (
            "For firms:\n\n|Zone|Fee|\n|-|-|\n|A|€2|\n||€3|\n\n|Box|Kg|\n|-|-|\n|S|1|",
            [
                "Help page: For firms: Zone: A; Fee: €2",
                "Help page: For firms: Zone: A; Fee: €3",
                "Help page: Box: S; Kg: 1",
            ],
        ),
    ],
)
def test_pages_as_people_write_them(markdown, expected):
    assert [passage.text_in_context for passage in cut(markdown)] == expected


def test_a_nested_item_stays_under_its_parent_in_every_passage():
    passages = cut("- Italy\n" + "".join(f"  - service {n}\n" for n in range(20)) + "- Malta\n", limit=24)
    assert all(
        passage.text.startswith("- Italy\n  - service") for passage in passages if "service" in passage.text
    )


def test_a_text_file_keeps_its_placeholders_and_lines():
    text = "Quote <style code> when you write. It takes approx. 5 days.\nSpain 4.95\nPortugal 9.95"
    (passage,) = Chunker(count, 60).passages(parse_document("a.txt", text))
    assert [sentence.text for sentence in passage.sentences] == [
        "Quote <style code> when you write.",
        "It takes approx. 5 days.",
        "Spain 4.95",
        "Portugal 9.95",
    ]
