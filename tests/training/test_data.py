from app.evaluation.cases import read_cases, read_lines
from app.evaluation.order_conversations import OrderCase
from app.evaluation.teaching import TeachingCase
from app.language.words import for_model
from app.settings import DEMO
from training.corpus import DATA, HELD_OUT, read_businesses
from training.matcher import read_lessons


def test_no_eval_message_is_trained_on():
    trained = {message.text for business in read_businesses() for message in business.messages}
    trained |= {
        line
        for folder in ("routes", "follow_ups", "orders")
        for path in (DATA / folder).iterdir()
        for line in path.read_text("utf-8").splitlines()
    }
    suites = [*DEMO.glob("evals/*/*.jsonl"), DEMO / "evals/novamarket/safety.ndjson"]
    asked = {for_model(case.turns[-1]) for path in suites for case in read_cases(path)}
    orders = [case for path in DEMO.glob("evals/*/order*.ndjson") for case in read_lines(path, OrderCase)]
    asked |= {for_model(case.opening[-1]) for case in orders}
    assert asked & set(map(for_model, trained)) == set()


def test_no_held_out_rephrasing_is_trained_on():
    trained = {for_model(text) for one in read_lessons() for text in (*one.same, *one.other)}
    cases = read_lines(DEMO / "evals/second_shop/teaching.ndjson", TeachingCase)
    assert trained & {for_model(text) for case in cases for text in (*case.same, *case.other)} == set()


def test_every_business_has_both_labels_and_the_held_out_ones_exist():
    businesses = read_businesses()
    assert set(HELD_OUT) <= {business.name for business in businesses}
    assert all({bool(m.answers) for m in business.messages} == {True, False} for business in businesses)
