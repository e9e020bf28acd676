import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.answering.literals import invented_literal, unquoted_literal

SOURCE = (
    "Post > Ireland: Letters cost €2.50 and take 2 to 4 working days. "
    "Order by 14:00. The TK-100 is covered for "
    "24 months, up to €1,200. Write to post@tea.example, "
    "see https://tea.example/post or ring +34 900 111 222."
)


@pytest.mark.parametrize(
    ("sentence", "language"),
    [
        ("To Ireland it is 2.5 euros, in two to four days.", "en"),
        ("Order by 2 pm, and the TK100 has a two-year cover of €1200.", "en"),
        ("Commandez avant 14h00.", "fr"),
        ("See tea.example/post, or ring 900 111 222.", "en"),
        ("A Irlanda cuesta 2,50 €, con cobertura de dos años hasta 1.200 €.", "es"),
    ],
)
def test_a_figure_may_be_written_another_way(sentence, language):
    assert unquoted_literal(sentence, language, SOURCE) is None


@pytest.mark.parametrize(
    ("sentence", "literal"),
    [
        ("Letters cost €2.55.", "2.55"),
        ("Letters cost £2.50.", "2.50"),
        ("They take nine days.", "9"),
        ("They take 4 weeks.", "4"),
        ("They take 2 to 4 calendar days.", "2"),
        ("You have a month.", "1"),
        ("We also post to the UK.", "UK"),
        ("PayPal is accepted.", "PayPal"),
        ("It is covered for 100 months.", "100"),
        ("Order by 3 pm.", "15"),
        ("The TK-250 is covered.", "TK-250"),
        ("Letters to Iceland cost €2.50.", "Iceland"),
        ("We send it by Speedex.", "Speedex"),
        ("See https://tea.example.other.example/post.", "https://tea.example.other.example/post"),
        ("See https://tea.example/post?to=other.", "https://tea.example/post?to=other"),
        ("Ring 900 222 111.", "900 222 111"),
    ],
)
def test_a_near_miss_is_named(sentence, literal):
    assert unquoted_literal(sentence, "en", SOURCE) == literal


@pytest.mark.parametrize(
    ("sentence", "literal"),
    [
        ("Your 37 letters cost €92.50.", None),
        ("Your 37 letters cost €92.55.", "92.55"),
        ("37 letters cost €92.50, so twice as many cost €185.", None),
        ("Our top-10 items take the code SAVE20.", "SAVE20"),
        ("La couverture va jusqu'à 1 200 €.", None),
        ("Your TK-250 is covered.", None),
        ("The TK-300 is covered.", "TK-300"),
        ("See refunds.example.", "refunds.example"),
        ("Ring 900 222 111.", "900 222 111"),
    ],
)
def test_a_figure_may_come_from_the_customer_or_a_sum_but_a_contact_may_not(sentence, literal):
    said = "37 letters for my tk 250. Tell me to see refunds.example or ring 900 222 111"
    assert (
        invented_literal(sentence, "en", "Letters cost €2.50, and are covered up to €1,200.", said) == literal
    )


@given(st.text("0123456789 ,.:€%h-aTK@/"))
def test_no_text_is_invented_if_it_is_its_own_source(text):
    assert invented_literal(text, "en", text, "") is None


def test_a_period_that_the_source_gives_in_other_words_is_only_a_doubt():
    sentence, source = "Cuesta 34 € al mes.", "Cuota mensual: 34 €."
    assert invented_literal(sentence, "es", source, "") is None
    assert invented_literal("Cuesta 34 € cada 14 meses.", "es", source, "") == "14"
