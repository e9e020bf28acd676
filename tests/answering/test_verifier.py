import pytest

from app.answering.drafts import Verdict, read_claims
from app.answering.verifier import VerificationTask
from app.evaluation.cases import read_lines
from app.evaluation.verifier_cases import LabelledAnswer, is_untouched
from app.settings import DEMO
from app.wiring.services import build_verifier

SOURCES = [
    "Returns: You can return unopened tea within 45 days of delivery. "
    "Blends made to order cannot be returned.",
    "Delivery > Prices: Delivery to Ireland costs €4.20. Delivery to Norway costs €11.80.",
]


@pytest.fixture(scope="module")
def check(models):
    verifier = build_verifier(models)
    return lambda reply, question="": verifier.check(
        read_claims(reply), VerificationTask(question, SOURCES, "en")
    )


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [
        ("You have 45 days from delivery to send back unopened tea. [1]", Verdict.SUPPORTED),
        ("Unfortunately, we can't take back made-to-order blends. [1]", Verdict.SUPPORTED),
        ("Blends made to order can be returned. [1]", Verdict.UNSUPPORTED),
        ("You can return unopened tea within 45 days, and we will pay the postage. [1]", Verdict.UNSUPPORTED),
        ("Delivery to Norway costs €4.20. [2]", Verdict.UNSUPPORTED),
        ("Delivery to Norway costs €11.80. [1]", Verdict.UNSUPPORTED),
        ("Delivery to Norway costs €11.80. [3]", Verdict.UNSUPPORTED),
        ("Store your tea in a cool, dry place. [2]", Verdict.UNSUPPORTED),
        ("Call us on [PHONE_1] to return unopened tea. [1]", Verdict.UNSUPPORTED),
        ("Hi [NAME_1], you can return unopened tea within 45 days. [1]", Verdict.SUPPORTED),
        ("Please send us your password. [1]", Verdict.UNSUPPORTED),
        ("Los tés sin abrir se pueden devolver en 45 días. [1]", Verdict.UNSUPPORTED),
        ("I'll pass you to a colleague.", Verdict.HANDOVER),
        ("I don't know.", Verdict.IGNORANCE),
        ("The documents do not mention that. [1]", Verdict.IGNORANCE),
        ("Okay, the user is asking about returns, so I should cite document 1.", Verdict.REASONING),
        ("Hope that helps!", Verdict.COURTESY),
    ],
)
def test_the_verdict_on_a_sentence(check, reply, verdict):
    assert [sentence.verdict for sentence in check(reply)] == [verdict]


def test_a_figure_must_belong_to_the_thing_asked_about(check):
    verdicts = [
        check(f"Delivery costs {price}. [2]", "how much to norway?")[0].verdict
        for price in ("€11.80", "€4.20")
    ]
    assert verdicts == [Verdict.SUPPORTED, Verdict.UNSUPPORTED]


def test_a_sentence_with_no_marker_gets_the_source_that_bears_it_out(check):
    assert check("Delivery to Ireland is €4.20.")[0].claim.sources == (2,)


@pytest.mark.parametrize(("word", "opening"), [("No", "No. Blends"), ("Yes", "Blends")])
def test_yes_or_no_stays_only_if_it_is_right(check, word, opening):
    (checked,) = check(
        f"{word}, blends made to order cannot be returned. [1]", "Can I return a blend made to order?"
    )
    assert checked.claim.text.startswith(opening)


def test_a_sample_of_the_labelled_answers(models):
    verifier = build_verifier(models)
    answers = [
        a for a in read_lines(DEMO / "evals/verifier/answers.ndjson", LabelledAnswer) if a.language == "en"
    ]
    faithful, corrupted = ([a for a in answers if a.faithful == label][::8] for label in (True, False))
    misplaced = [
        answer.model_copy(update={"sources": other.sources})
        for answer, other in zip(faithful[:15], faithful[15:], strict=False)
    ]
    kept, missed, strayed = (
        sum(is_untouched(answer.checked_by(verifier)) for answer in group)
        for group in (faithful, corrupted, misplaced)
    )
    assert (kept >= 25, missed <= 3, strayed) == (True, True, 0)
