from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.errors import SetupError
from app.knowledge.sources.folder import read_folder
from app.orders.backends.backend import Order
from app.orders.parsing import clauses_of, email_in, number_in, says_opened
from app.orders.product_facts import is_opened_in
from app.orders.rules import Facts, NeedsSeal, deciding_rule, read_rules
from app.settings import DEMO

RULES = read_rules(DEMO / "demo_shop" / "return-rules.yaml")


def decide(
    days,
    condition="unused",
    member=False,
    category="home",
    opened=None,
    delivered="2026-03-01",
    unsupported=(),
):
    day = date.fromisoformat(delivered)
    facts = Facts(day + timedelta(days), day, member, [[category] if category else []], condition, opened)
    rule = deciding_rule(RULES, facts, lambda rule: rule.name not in unsupported)
    return rule and rule.verdict


@pytest.mark.parametrize(
    ("facts", "last_day"),
    [
        ({}, 30),
        ({"member": True}, 60),
        ({"condition": "used"}, 14),
        ({"condition": "used", "member": True, "delivered": "2026-12-01"}, 14),
        ({"delivered": "2026-11-14"}, 30),
        ({"delivered": "2026-11-15"}, 77),
        ({"delivered": "2026-12-24"}, 38),
        ({"delivered": "2026-12-25"}, 30),
        ({"delivered": "2026-12-24", "member": True}, 60),
        ({"delivered": "2026-11-15", "member": True}, 77),
        ({"category": "Hygiene", "opened": False}, 30),
    ],
)
def test_the_last_day_and_the_day_after(facts, last_day):
    assert [decide(days, **facts) for days in (0, last_day, last_day + 1, 400)] == [
        "allow",
        "allow",
        "refuse",
        "refuse",
    ]


@pytest.mark.parametrize("category", ["personalised", "software", "download codes", "hygiene", "food"])
def test_exclusions_do_not_reach_faulty_goods(category):
    assert [decide(1, state, category=category, opened=True) for state in ("unused", "faulty")] == [
        "refuse",
        "review",
    ]


def test_the_seal_is_asked_about_only_when_it_matters():
    with pytest.raises(NeedsSeal):
        decide(1, category="hygiene")


def test_doubt_goes_to_staff():
    assert decide(1, category=None) is None
    assert decide(40, unsupported=["Christmas"]) is None
    assert decide(10, unsupported=["Christmas"]) == "allow"
    assert decide(10, unsupported=["unused, in time"]) is None


@pytest.mark.parametrize(("days", "verdict"), [(30, "allow"), (31, None)])
def test_with_no_day_of_delivery_only_a_return_that_is_surely_in_time_is_decided(days, verdict):
    sent = date(2026, 3, 1)
    facts = Facts(sent + timedelta(days), None, False, [["home"]], "unused", dispatched_on=sent)
    rule = deciding_rule(RULES, facts, lambda _: True)
    assert (rule and rule.verdict) == verdict


def test_each_of_the_demos_rules_quotes_its_policy():
    bodies = {document.name: document.body for document in read_folder(DEMO / "knowledge_base").documents}
    assert [rule.name for rule in RULES if rule.sentence not in bodies[rule.document]] == []


def test_a_misspelt_rule_is_refused(tmp_path):
    (tmp_path / "r.yaml").write_text(
        "- {Name: a, when: {within: 3}, verdict: allow, document: a, sentence: b}"
    )
    with pytest.raises(SetupError, match="rule 1, when, within"):
        read_rules(tmp_path / "r.yaml")


@given(
    st.integers(10_000, 99_999_999),
    st.sampled_from(["AB-{}", "ab {}", "#AB-{}", "AB{}", "{}", "#{}", "Ab - {}", "# ab-{}"]),
    st.sampled_from(["{}", "it's {}.", "order {}, a1@b22222.example", "es el {}!", "where is {}?", "({})"]),
)
def test_a_number_is_found_however_it_is_typed(digits, spelling, sentence):
    def order(number):
        return Order(number=number, email="a@b.example", status="x", placed_on="2026-01-01", items=())

    typed = number_in(sentence.format(spelling.format(digits)))
    assert (order(f"AB-{digits}").is_numbered(typed), order(f"AB-{digits}1").is_numbered(typed)) == (
        True,
        False,
    )


@pytest.mark.parametrize(
    "message", ["Is the AB-300 in stock?", "It cost 12500 euros", "It was €10999", "On 01/02/2026"]
)
def test_other_numbers_are_not_orders(message):
    assert number_in(message) is None


@pytest.mark.parametrize(
    ("clause", "is_opened"),
    [
        *(
            (text, True)
            for text in (
                "the seal is not intact",
                "it isnt intact",
                "its no longer sealed",
                "no está precintado",
                "i opened it",
                "seal is broken",
            )
        ),
        *(
            (text, False)
            for text in (
                "still sealed",
                "i havent opened it",
                "never opened",
                "sin abrir",
                "no lo he abierto",
                "not broken",
            )
        ),
        ("it is blue", None),
    ],
)
def test_whether_a_seal_is_broken(clause, is_opened):
    assert says_opened(clause) is is_opened


@pytest.mark.parametrize(
    ("reply", "is_opened"),
    [
        ("I opened the parcel but the seal isn't broken", False),
        ("it was sealed, but I opened it", True),
        ("yes it is... oh wait no, my son got at it", None),
    ],
)
def test_the_seal_is_told_from_the_parcel_and_a_correction_voids_a_yes(reply, is_opened):
    assert is_opened_in(clauses_of(reply), was_asked=True) is is_opened


def test_short_and_lettered_numbers_count_when_asked_for():
    assert [number_in(text, was_asked_for=True) for text in ("1001", "it is XKBKNABJK", "I do not know")] == [
        "1001",
        "XKBKNABJK",
        None,
    ]
    assert email_in("not a@b.example, sorry: Pat.O'Neil (at) B.example.") == "pat.o'neil@b.example"
