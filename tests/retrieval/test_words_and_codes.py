import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.retrieval.codes import KnownCodes, codes_covered, contradicts, find_codes
from app.retrieval.lexical import LexicalIndex


@pytest.mark.parametrize(
    "texts", [[], ["..."], ["refunds"], ["refunds", "delivery"], ["refunds", "refunded"]]
)
def test_bm25_scores_exactly_the_matches_in_a_tiny_shop(texts):
    scores = LexicalIndex(texts, "english").scores("refund")
    assert [score > 0 for score in scores] == [text.startswith("refund") for text in texts]


def test_spanish_is_stemmed_with_or_without_accents():
    assert LexicalIndex(["Devoluciones y envíos"], "spanish").scores("envio")[0] > 0


@pytest.mark.parametrize("typed", ["TK-250", "tk250", "Tk 250", "TK–250", "TK-250s"])
def test_a_code_is_respelt_as_the_documents_write_it(typed):
    assert KnownCodes(["The TK-250 and F09"]).respell(f"my {typed} says f9") == "my TK-250 says F09"


def test_prose_is_not_a_code():
    assert (
        KnownCodes(["A4 and A3 paper"]).respell("a 4 person tent in 30 days") == "a 4 person tent in 30 days"
    )


@given(st.text("ABCDEF", min_size=1, max_size=3), st.integers(1, 998))
def test_a_code_matches_itself_and_not_its_neighbour(family, number):
    index = LexicalIndex([f"{family}-{number:03}", f"{family}-{number + 1:03}"], "english")
    assert (index.scores(f"{family.lower()}{number}") > 0).tolist() == [True, False]


@pytest.mark.parametrize(
    ("passage", "expected"),
    [
        ("F01 on the TK-100", True),
        ("F02 on the TK-250", True),
        ("F01 or F02", False),
        ("Any kettle", False),
        ("F01 to F09", False),
        ("TK-50 and later", False),
        ("TK 100 and TK-250", False),
        ("TK-100XM4", True),
    ],
)
def test_a_passage_about_another_code_of_the_series_contradicts(passage, expected):
    assert contradicts(find_codes("f2 on my tk100"), codes_covered(passage)) is expected
