from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.knowledge.dates import parse_date
from app.knowledge.document import UnreadableDocument
from tests.helpers import parse_document


def page(front_matter):
    return parse_document("page.md", f"---\n{front_matter}\n---\nSome text.\n")


def test_reads_every_field_in_any_letter_case():
    document = page(
        'Title: "Staff: discounts"\nURL: https://a.example\nEffective date: 2026-03-01\nAUDIENCE: Staff'
    )
    assert (document.title, document.url) == ("Staff: discounts", "https://a.example")
    assert (document.effective_date, document.audience) == (date(2026, 3, 1), "staff")


@pytest.mark.parametrize(
    ("value", "public"), [("customers", True), ("Customers", True), ("staff", False), ("all", False)]
)
def test_only_the_customers_audience_is_public(value, public):
    assert page(f"audience: {value}").is_for_customers is public


def test_is_in_force_from_its_first_day_to_its_last():
    document = page("effective_date: 2026-03-01\nexpires: 2026-03-31")
    days = [date(2026, 2, 28), date(2026, 3, 1), date(2026, 3, 31), date(2026, 4, 1)]
    assert [document.is_in_force(day) for day in days] == [False, True, True, False]


def test_ignores_other_tools_keys():
    assert page("author: Legal\ntags: [a, b]\ndraft: false\nexperiment: 2").is_for_customers


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("---\nurl: x\ntitle: Staff: discounts\n---\nText", 3, "quotes"),
        ("\n\n---\ntitle: Staff: discounts\n---\nText", 4, "quotes"),
        ("---\naudience: staff\nText", 1, "never closed"),
        ("---\naudiance: staff\n---\nText", 2, "did you mean 'audience'"),
        ("---\nexpiration: 2020-01-01\n---\nText", 2, "did you mean 'expires'"),
        ("---\naudience: staff\naudience: customers\n---\nText", 3, "twice"),
        ("---\naudience: [staff, customers]\n---\nText", 2, "single value"),
        ("---\naudience:\n---\nText", 2, "empty"),
        ("---\naudience:staff\n---\nText", 2, "key: value"),
        ("---\nmeta:\n  audience: staff\n---\nText", 3, "indented"),
        ("---\nexpires: 03/04/2026\n---\nText", 2, "more than one date"),
        ("---\nexpires: 2026-02-30\n---\nText", 2, "not a date"),
        ("---\neffective_date: 2026-02-02\nexpires: 2026-02-01\n---\nText", 3, "before"),
        ("# Title\n---\naudience: staff\n---\nText", 3, "very top"),
        ("audience: staff\n\nText", 1, "very top"),
        ("# Sale\n---\nexpires: 31 January 2020\n---\nText", 3, "very top"),
        ("# Sale\n\n**Audience:** staff\n\nText", 3, "very top"),
        ("---\ndraft: true\n---\nText", 2, "audience"),
        ("---\nvalid until: 2020-01-01\n---\nText", 2, "expires"),
        ("+++\ndraft = true\n+++\nText", 2, "off the site"),
        ("---\nvalidUntil: 2020-01-01\n---\nText", 2, "expires"),
        ("---\nmeta: {audience: staff}\n---\nText", 2, "nested"),
        ("# Sale\n\nAudience: support staff only\n\nText", 3, "very top"),
    ],
)
def test_doubtful_front_matter_withholds_the_page_and_names_the_line(text, line, cause):
    with pytest.raises(UnreadableDocument, match=cause) as raised:
        parse_document("page.md", text)
    assert raised.value.line == line


def test_prose_may_say_that_a_page_is_for_customers():
    assert parse_document("a.md", "# Terms\n\n**Audience:** Customers\n\nText").is_for_customers


@pytest.mark.parametrize("body", ["See <![logo](x.png) here.", "<div>x <![ y here.</div>"])
def test_text_that_looks_like_a_marked_section_is_read(body):
    assert parse_document("a.md", body).body == body


def test_a_date_in_the_prose_is_not_front_matter():
    assert parse_document("a.md", "# Terms\n\nEffective date: 1 May 2020\n\nExpires: never").is_for_customers


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-25",
        "2026/3/25",
        "25 March 2026",
        "March 25th, 2026",
        "25/03/2026",
        "3/25/2026",
        "25 de marzo de 2026",
        "2026-03-25T09:00:00Z",
    ],
)
def test_date_spellings(text):
    assert parse_date(text) == date(2026, 3, 25)


@pytest.mark.parametrize(
    "text", ["March 2026", "2026", "25 March", "01.02.2026", "25/03/26", "soon", "2026-25-03"]
)
def test_partial_or_ambiguous_dates_are_refused(text):
    with pytest.raises(ValueError, match="YYYY-MM-DD"):
        parse_date(text)


@given(st.dates(date(1990, 1, 1), date(2200, 1, 1)), st.sampled_from(["%Y-%m-%d", "%d %B %Y", "%b %d, %Y"]))
def test_any_date_survives_a_round_trip(day, spelling):
    assert parse_date(day.strftime(spelling)) == day


@given(st.lists(st.text("ab:-#[]{}'\" \t&*!|>", max_size=12), max_size=4), st.integers(0, 4))
def test_no_noise_in_the_front_matter_publishes_a_staff_page(noise, position):
    try:
        document = page("\n".join([*noise[:position], "audience: staff", *noise[position:]]))
    except UnreadableDocument:
        return
    assert not document.is_for_customers
