from app.answering.quoting import choose_excerpts, quote
from app.knowledge.chunking import Chunker
from app.retrieval.hit import Hit
from tests.helpers import parse_document


def hit(markdown, *worth, confidence=0.9):
    (passage,) = Chunker(lambda text: len(text.split()), 200).passages(parse_document("a.md", markdown))
    return Hit(passage, 0, 0, 0, judge_logit=1, confidence=confidence, sentence_scores=worth)


def answer(*parts):
    return quote(choose_excerpts(parts))


def test_keeps_the_exception_and_drops_the_padding():
    result = answer([hit("You have 9 days. We love tea. Food is excluded. Call us.", 0.9, 0.01, 0.3, 0.02)])
    assert result.text == "You have 9 days. Food is excluded. [1]"
    assert result.citations[0].quote == "You have 9 days. We love tea. Food is excluded."


def test_a_list_item_comes_with_its_lead_in():
    assert answer([hit("We refuse:\n\n- cheques\n- gold", 0, 0, 0.9)]).text == "We refuse:\n- gold [1]"


def test_a_list_item_keeps_its_second_sentence():
    item = "- Hampers can be cancelled. Later it costs €5."
    assert answer([hit(f"{item}\n- Cups", 0.9, 0, 0)]).text == f"{item} [1]"


def test_a_sentence_that_points_back_brings_its_subject():
    assert (
        answer([hit("Hello. Vouchers cost €5. They last a year.", 0, 0, 0.9)]).text
        == "Vouchers cost €5. They last a year. [1]"
    )


def test_a_bare_no_is_shown_under_its_own_question():
    assert (
        answer([hit("# FAQ\n## Do you have shops?\nNo. We sell online.", 0.9, 0.9)]).text
        == "Do you have shops? No. We sell online. [1]"
    )


def test_each_part_is_cited_and_a_weaker_passage_left_out():
    result = answer([hit("First.", 1), hit("Weaker.", 1, confidence=0.5)], [hit("Second.", 1)])
    assert result.text == "First. [1]\n\nSecond. [2]"
    assert [citation.number for citation in result.citations] == [1, 2]


def test_further_passages_stop_at_the_word_limit():
    hits = [hit(f"{word} " * 60 + "end.", 1) for word in ("one", "two")]
    assert len(answer(hits).citations) == 1


def test_a_nested_item_comes_with_its_own_parent():
    markdown = "- Returnable\n  - Shoes\n- Not returnable\n  - Hats\n  - Socks"
    assert answer([hit(markdown, 0, 0, 0, 0, 0.9)]).text == "- Not returnable\n  - Socks [1]"


def test_a_question_in_the_page_is_not_quoted_without_its_answer():
    assert answer([hit("Do you wrap?\n\nOnly in May.", 0.9, 0)]).text == "Do you wrap? Only in May. [1]"
