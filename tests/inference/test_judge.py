import json

from transformers import AutoTokenizer

from app.inference import catalogue
from app.inference.judge_input import Pair

POST = ("Letters to Iceland cost €6.", "We reuse old boxes.")


def test_the_english_judge_tells_an_answer_from_a_near_miss(models):
    questions = ("how much is a letter to iceland", "how long does a letter take to iceland")
    yes, no = (models.english.judge.judge(Pair(question, "Post", POST)) for question in questions)
    assert yes.logit > 0 > no.logit
    assert yes.sentences[0] > 0.5 > yes.sentences[1]


def test_the_multilingual_judge_ranks_an_answer_above_a_near_miss(models):
    questions = ("cuánto cuesta una carta a islandia", "cuánto cuesta una carta a japón")
    yes, no = (models.multilingual.judge.judge(Pair(question, "Post", POST)) for question in questions)
    assert yes.logit > max(0, no.logit)


def test_the_borrowed_tokenizer_is_the_judges_own(models):
    name = json.loads((catalogue.MULTILINGUAL_JUDGE / "judge.json").read_text())["base_model"]
    own, borrowed = AutoTokenizer.from_pretrained(name), models.multilingual.embedder.tokenizer
    assert own.get_vocab() == borrowed.get_vocab()
    assert own("¿cuánto  cuesta?", POST[0]).input_ids == borrowed("¿cuánto  cuesta?", POST[0]).input_ids


def test_names_are_told_from_words_without_capitals(models):
    words = ["gibraltar", "tasmania", "parcel", "lukewarm"]
    assert [models.english.judge.is_name(word) for word in words] == [True, True, False, False]


def test_the_judges_adapters_together_are_under_five_megabytes():
    assert sum(path.stat().st_size for path in catalogue.WEIGHTS.glob("judge-*/*")) < 5_000_000
