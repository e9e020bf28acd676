import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.answering.drafts import Claim, read_claims, without_reasoning
from app.answering.literals import unsupported_literal

SOURCE = (
    "Post > Ireland: Letters cost €2.50 and take 2 to 4 working days. "
    "Order by 14:00. The TK-100 is covered for "
    "24 months, up to €1,200. Write to post@tea.example, "
    "see https://tea.example/post or ring +34 900 111 222."
)


@pytest.mark.parametrize(
    "reply",
    [
        "It costs €2.50. [1] It is slow. [2]",
        "It costs €2.50 [1]. It is slow [2].",
        "- It costs **€2.50** [1]\n- It is slow [Document 2]",
        "It costs €2.50 [^1]. It is slow (Document 2).",
        "It costs [1] €2.50. According to the documents, it is slow.[2]",
    ],
)
def test_markers_wherever_models_put_them(reply):
    assert read_claims(reply) == [Claim("It costs €2.50.", (1,)), Claim("It is slow.", (2,))]


def test_a_marker_reaches_back_within_its_paragraph_only():
    claims = read_claims("First.\nSecond one. Third one. [2, 1][2] Fourth one.")
    assert [claim.sources for claim in claims] == [(), (2, 1), (2, 1), ()]


@given(st.text(), st.sampled_from(["<think>", "", "<THINK>\n"]))
def test_reasoning_goes_with_or_without_its_opening_tag(thought, opening):
    assert without_reasoning(f"{opening}{thought}</think> Answer.") == "Answer."


def test_reasoning_that_never_ends_goes_too():
    assert without_reasoning("Answer. <think>Or is it") == "Answer."


@given(
    st.lists(st.sampled_from(["[1]", "[", "]", ".", " ", "\n", "No", "ß", "- ", "(x)", "9", "¿"])).map(
        "".join
    )
)
def test_any_reply_is_read_into_sentences_with_no_markers(reply):
    claims = read_claims(reply)
    assert all(claim.text.strip() and "[1]" not in claim.text for claim in claims)
    assert all(unsupported_literal(claim.text, "en", claim.text) is None for claim in claims)


@pytest.mark.parametrize(
    ("sentence", "language"),
    [
        ("To Ireland it is 2.5 euros, in two to four days.", "en"),
        ("Order by 2 pm, and the TK100 has a two-year cover of €1200.", "en"),
        ("See tea.example/post, or ring 900 111 222.", "en"),
        ("A Irlanda cuesta 2,50 €, con cobertura de dos años hasta 1.200 €.", "es"),
    ],
)
def test_a_figure_may_be_written_another_way(sentence, language):
    assert unsupported_literal(sentence, language, SOURCE) is None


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
    assert unsupported_literal(sentence, "en", SOURCE) == literal
