import csv

import pytest
from typer.testing import CliRunner

from app.cli.commands import cli
from app.errors import Invalid
from app.insights.reviews import read_reviews


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["Positive", "NEG", "neutral"], ["positive", "negative", None]),
        (["1", "0", "neutral"], ["positive", "negative", None]),
        (["1", "-1", "0"], ["positive", "negative", None]),
        (["5,0", "1", "3 stars"], ["positive", "negative", None]),
    ],
)
def test_labels_as_people_write_them(labels, expected):
    rows = [["Export"], [], ["Review Text", "Rating"], *(["Text.", label] for label in labels), ["", ""]]
    assert [review.label for review in read_reviews(rows)] == expected


@pytest.mark.parametrize(
    ("rows", "cause"), [([["a", "b"]], "no column"), ([["text", "label"], ["Ok", "9"]], "'9'")]
)
def test_a_sheet_that_cannot_be_understood(rows, cause):
    with pytest.raises(Invalid, match=cause):
        read_reviews(rows)


def test_the_command_summarises_by_product_and_compares_the_models(tmp_path):
    lines = [f"Pot;I love it, {word} pours beautifully;5" for word in ["it", "this", "that", "he", "she"]]
    lines += [f"mug;=Awful, it broke on day {day};1" for day in range(5)]
    lines += ["MUG;No me gusta nada, se rompió el primer día;"]
    (tmp_path / "r.csv").write_text("\r\n".join(["Product;Review;Stars", *lines]), "utf-8-sig")
    printed = (
        CliRunner().invoke(cli, ["reviews", "r.csv", "--output", "out.csv"], catch_exceptions=False).stdout
    )
    rows = [line.split() for line in printed.splitlines()]
    assert ["mug", "6", "0", "5", "1", "0%"] in rows
    assert ["Pot", "5", "5", "0", "0", "100%"] in rows
    assert [row[-2] for row in rows if row[:1] in (["Pretrained"], ["Bag"])] == ["1.000", "1.000"]
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert [(row["text"][:2], row["sentiment"]) for row in csv.DictReader(file)][5] == ("'=", "negative")


def test_a_products_name_is_preferred_to_its_id_in_any_language():
    assert (
        read_reviews([["sku", "producto", "reseña"], ["T-1", "Tetera", "Muy buena"]])[0].product == "Tetera"
    )
