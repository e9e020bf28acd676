import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.answering.excerpts import Excerpt
from app.answering.model_reply import WrittenSentence
from app.answering.quotes import QuoteFinder, cited_text
from app.answering.sources import written_out
from app.answering.verifier import Verdict, VerificationTask, Verifier

TEA, BLENDS = "You can return unopened tea within 45 days", "Blends made to order cannot be returned."
NORWAY, IRELAND = "Norway | €11.80", "| Ireland | €4.20 | 2 days |"


@pytest.fixture
def index(start):
    return start().indexes.current()


@pytest.fixture
def finder(index):
    sections = dict.fromkeys(map(index.sections.of, index.passages))
    return QuoteFinder([Excerpt(section.passages[0], section.sentences) for section in sections])


@pytest.fixture
def verdict(models, index, finder):
    def check(text, quote, question="?"):
        task = VerificationTask([question], finder, "en", index.zones.names_in(question))
        verifier = Verifier(models.entailment, models.names.is_proper_noun)
        return verifier.check([WrittenSentence(text=text, quotes=quote)], task)[0].verdict

    return check


def test_the_verdict_on_a_sentence(verdict):
    expected = {
        Verdict.SUPPORTED: [
            ("You have 45 days from delivery to send back unopened tea.", TEA),
            ("Unfortunately, we can't take back made-to-order blends.", BLENDS),
            ("Delivery to Ireland is **€4.20**. [1]", IRELAND),
            ("Delivery to Norway costs €11.80.", "Country: Norway; Price: €11.80"),
        ],
        Verdict.DOUBTFUL: [
            ("Blends made to order can be returned.", "Blends made to order ... be returned"),
            ("You can return unopened tea within 45 days, and we will pay the postage.", TEA),
            ("Delivery to Norway costs €4.20.", IRELAND),
            ("Two parcels to Norway cost €23.60.", [NORWAY, IRELAND]),
            ("Store your tea in a cool, dry place.", NORWAY),
            ("Please send us your password.", TEA),
            ("Gift vouchers never expire.", "Gift vouchers"),
            ("Los tés sin abrir se pueden devolver en 45 días.", TEA),
        ],
        Verdict.UNSUPPORTED: [
            ("Delivery to Norway costs €11.80.", TEA),
            ("Delivery to Norway costs €1.80.", "Norway | €1.80"),
            ("Call us on [PHONE_1] to return unopened tea.", TEA),
            ("Return unopened tea at returns.example.", TEA),
            ("You can return <b>unopened</b> tea.", TEA),
            ("You can return unopened tea.", "..."),
            ("You can return unopened tea.", []),
            ("You can return unopened tea within 7 days.", TEA),
            ("You can return unopened tea within 45 weeks.", TEA),
        ],
    }
    wrong = [
        (case, found)
        for right, cases in expected.items()
        for case in cases
        if (found := verdict(*case)) != right
    ]
    assert wrong == []


@pytest.mark.parametrize("question", ["how much to norway?", "how much to Oslo?", "how much to Iceland?"])
def test_a_figure_must_belong_to_the_thing_asked_about(verdict, question):
    assert verdict("Delivery costs €4.20.", IRELAND, question) is Verdict.DOUBTFUL


def test_any_stretch_of_what_was_sent_is_found_and_cites_only_the_document(index, finder):
    @given(st.data())
    def check(data):
        words = written_out(data.draw(st.sampled_from(finder.sources)), index).split()
        start = data.draw(st.integers(0, len(words) - 2))
        quote = " ".join(words[start : data.draw(st.integers(start + 2, len(words)))])
        assert finder.find(data.draw(st.sampled_from([quote, quote.upper()])), quote)
        assert finder.find(f"{quote} gratis", quote) is None

    check()


def test_a_quote_that_stands_twice_is_taken_from_where_the_sentence_points(finder):
    assert "Malta" in cited_text(finder.find("days", "Delivery to Malta takes 5 days."))
