import pytest

from app.inference import catalogue
from app.inference.judge_input import Pair

POST = ("Letters to Iceland cost €6.", "We reuse old boxes.")


@pytest.mark.parametrize(
    "questions",
    [
        ("how much is a letter to iceland", "how long does a letter take to iceland"),
        ("cuánto cuesta una carta a islandia", "cuánto tarda una carta a japón"),
    ],
)
def test_the_judge_tells_an_answer_from_a_near_miss(models, questions):
    yes, no = models.judge.judge([Pair(question, "Post", POST) for question in questions])
    assert yes.logit > 0 > no.logit
    assert yes.sentences[0] > 0.5 > yes.sentences[1]


def test_names_are_told_from_words_without_capitals(models):
    words = ["gibraltar", "tasmania", "parcel", "lukewarm"]
    assert [models.names.is_proper_noun(word) for word in words] == [True, True, False, False]


def test_the_judges_weights_are_under_five_megabytes():
    assert 0 < sum(path.stat().st_size for path in catalogue.JUDGE.iterdir()) < 5_000_000
