import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.answering.answerer import Finding
from app.answering.excerpts import MAX_WORDS, choose_excerpts
from app.answering.quoting import quote
from app.answering.units import words_in
from app.knowledge.chunking import Chunker
from app.retrieval.hit import Hit
from app.retrieval.index import Index
from app.retrieval.query import Query
from tests.helpers import parse_document

PADDING = " ".join(f"We have loved tea number {n} for very many years." for n in range(9))
TABLE = "Our prices:\n\n| Size | Price |\n|-|-|\n| Small | €3 |\n| Medium | €5 |\n| Large | €8 |\n"


def answer(markdown, *wanted, question="", is_broad=False, limit=200, confidences=(0.9, 0.9, 0.9)):
    """As if the judge had picked the sentences that hold the `wanted` words, one passage for each."""
    pages = [markdown] if isinstance(markdown, str) else markdown
    chunker = Chunker(lambda text: len(text.split()), limit)
    passages = [p for n, page in enumerate(pages) for p in chunker.passages(parse_document(f"{n}.md", page))]
    hits = []
    for words, confidence in zip(wanted, confidences, strict=False):
        passage = next(passage for passage in passages if words in passage.text)
        worth = tuple(float(words in sentence.text) for sentence in passage.sentences)
        hits.append(Hit(passage, 0, 0, 0, judge_logit=1, confidence=confidence, sentence_scores=worth))
    index = Index(passages, np.zeros((len(passages), 2), np.float32), "en", None)
    return quote(choose_excerpts([Finding(Query(question, "en", is_broad=is_broad), tuple(hits))], index))


def test_a_long_paragraph_keeps_the_rule_and_its_exception():
    result = answer(f"{PADDING} You have 9 days. Food is excluded. {PADDING}", "9 days")
    assert "You have 9 days. Food is excluded." in result.text
    assert words_in(result.text) < 75


def test_an_exception_in_the_next_paragraph_comes_too():
    text = answer(f"{PADDING} You have 9 days.\n\nThis does not apply to food. {PADDING}", "9 days").text
    assert "You have 9 days.\n\nThis does not apply to food." in text


def test_a_list_is_given_whole_with_its_lead_in():
    assert answer("We refuse:\n\n- cheques\n- gold", "gold").text == "We refuse:\n- cheques\n- gold [1]"


@given(st.integers(2, 40), st.integers(20, 120), st.booleans(), st.data())
def test_a_procedure_never_loses_a_step_however_it_was_cut(count, limit, is_broad, data):
    steps = [f"{n}. Turn knob{n}x until it clicks twice." for n in range(1, count + 1)]
    found = f"knob{data.draw(st.integers(1, count))}x"
    result = answer("Do this:\n\n" + "\n".join(steps), found, limit=limit, is_broad=is_broad)
    assert result.text == "\n".join(["Do this:", *steps]) + " [1]"
    assert result.citations[0].quote.endswith(steps[-1])


def test_from_a_very_long_list_an_item_comes_with_its_own_parent():
    hats = "".join(f"  - Hats of the kind numbered {n} in our catalogue\n" for n in range(30))
    text = answer(
        f"- Returnable\n{hats}- Not returnable\n  - Socks. Ask us about wool.", "Socks", limit=900
    ).text
    assert text.endswith("- Not returnable\n  - Socks. Ask us about wool. [1]")
    assert words_in(text) < MAX_WORDS


def test_a_sentence_that_points_back_brings_its_subject():
    text = answer(f"{PADDING} Vouchers cost €5. They last a year.", "a year").text
    assert text.endswith("Vouchers cost €5. They last a year. [1]")


def test_a_bare_no_is_shown_under_its_own_question():
    text = answer("# FAQ\n## Do you have shops?\nNo. We sell online.", "online").text
    assert text == "Do you have shops? No. We sell online. [1]"


def test_a_question_in_the_page_is_not_quoted_without_its_answer():
    assert answer("Do you wrap?\n\nOnly in May.", "wrap").text == "Do you wrap? Only in May. [1]"


@pytest.mark.parametrize("is_broad", [False, True])
def test_a_row_that_the_question_names_stands_alone(is_broad):
    result = answer(TABLE, "Medium", question="medium price", is_broad=is_broad)
    assert result.text == "Our prices:\nSize: Medium\n- Price: €5 [1]"


def test_a_question_that_names_no_row_gets_the_table():
    result = answer(TABLE, "Medium", question="prices", is_broad=True)
    assert result.text == "Our prices:\nSize | Price\nSmall | €3\nMedium | €5\nLarge | €8 [1]"
    assert result.citations[0].quote == "| Small | €3 |\n| Medium | €5 |\n| Large | €8 |"


def test_only_a_broad_question_gets_the_rest_of_a_long_section():
    page = f"You have 9 days.\n\n{PADDING}\n\n## Other\n\nWe wrap."
    assert answer(page, "9 days").text == "You have 9 days. [1]"
    assert answer(page, "9 days", is_broad=True).text == f"You have 9 days.\n\n{PADDING} [1]"


def test_answers_for_two_products_each_say_which_and_a_weak_one_is_left_out():
    pages = ["# Kettle\n\nIt holds 2 litres.", "# Pot\n\nIt holds 1 litre.", "# Cup\n\nIt is blue."]
    result = answer(pages, "2 litres", "1 litre", "blue", confidences=(0.9, 0.9, 0.1))
    assert result.text == "Kettle:\nIt holds 2 litres. [1]\n\nPot:\nIt holds 1 litre. [2]"


def test_further_passages_stop_at_the_word_limit():
    assert len(answer([f"{word} " * 60 + "end." for word in ("one", "two")], "one", "two").citations) == 1


def test_a_further_paragraph_that_does_not_fit_gives_its_best_sentence():
    steps = "\n".join(f"{n}. Turn knob{n}x until it clicks twice." for n in range(1, 11))
    filler = "We have loved tea for very many long and happy years. " * 3
    text = answer(f"# A\n## How\n{steps}\n## Fee\n{filler}It costs €2.", "knob1x", "€2").text
    assert steps in text
    assert text.endswith("It costs €2. [2]")
    assert words_in(text) <= MAX_WORDS


def test_links_are_kept_only_if_they_lead_to_the_web_a_mailbox_or_a_telephone():
    page = (
        "---\nurl: https://tea.example/help/a\n---\nUse [the form](../form), [us](mailto:a@tea.example), "
        '[files](ftp://tea.example), <a href="JavaScript:alert(1)">this</a> or https://tea.example/faq.'
    )
    assert [(link.text, link.url) for link in answer(page, "form").citations[0].links] == [
        ("the form", "https://tea.example/form"),
        ("us", "mailto:a@tea.example"),
        ("https://tea.example/faq", "https://tea.example/faq"),
    ]


def test_an_exception_is_not_quoted_without_its_rule():
    page = f"{PADDING}\n\nWe refuse:\n\n- cheques\n- gold\n\nHowever, we take gold coins."
    assert answer(page, "coins").text == "We refuse:\n- cheques\n- gold\n\nHowever, we take gold coins. [1]"
