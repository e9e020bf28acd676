from hypothesis import given
from hypothesis import strategies as st

from app.answering.model_reply import Action, ModelReply
from app.llm.reading import read_json, without_reasoning


@given(st.text(), st.sampled_from(["<think>", "", "<THINK>\n"]))
def test_reasoning_goes_with_or_without_its_opening_tag(thought, opening):
    assert without_reasoning(f"{opening}{thought}</think> Answer.") == "Answer."


def test_reasoning_that_never_ends_goes_too():
    assert without_reasoning("Answer. <think>Or is it") == "Answer."


@given(st.text(st.characters(exclude_characters="{<[")), st.text(st.characters(exclude_characters="<[")))
def test_the_object_is_read_whatever_stands_around_it(before, after):
    reply = f'{before}{{"action": "Search", "query": "a }} b", "sentences": null, "why": 1}}{after}'
    assert read_json(reply, ModelReply) == ModelReply(action=Action.SEARCH, query="a } b")


def test_anything_else_is_no_reply():
    replies = ["", "[]", '{"action": "sing"}', '{"action": "answer", "sentences": [', '{"a":' * 9000]
    assert [read_json(reply, ModelReply) for reply in replies] == [None] * 5
