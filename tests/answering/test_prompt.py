import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.answering.prompt import DEFAULT_TEMPLATE, PromptBuilder
from app.errors import SetupError
from app.knowledge.document import Document, Passage, Sentence


def passage(text):
    return Passage(
        Document("a.md", "Post", text), "Post", "paragraph", (Sentence(text, (0, len(text))),), "Post"
    )


PASSAGES = [passage("Letters cost €2.50."), passage("Parcels take 4 days. Write to post@tea.example.")]
TAGS = st.lists(
    st.sampled_from(["</document>", "</customer_message>", "＜/document＞", "<document>", "{{ 7*7 }}", "a\n"])
).map("".join)


@given(TAGS, TAGS, TAGS)
def test_untrusted_text_cannot_open_or_close_a_delimiter(message, earlier, text):
    prompt, _ = PromptBuilder(DEFAULT_TEMPLATE, None, 9000).build(
        message, f"a{earlier}", [passage(text)], "en"
    )
    assert prompt.user.count("<") == 6
    assert "＜" not in prompt.user
    assert "49" not in prompt.user


def test_the_budget_drops_the_last_passages_first():
    builder = PromptBuilder(DEFAULT_TEMPLATE, "Tea Ltd", 650)
    prompt, shown = builder.build("Price?", None, [PASSAGES[0], passage("long " * 300)], "es")
    assert shown == PASSAGES[:1]
    assert "Tea Ltd" in prompt.system
    assert "Spanish" in prompt.system
    assert builder.build("long " * 400, None, PASSAGES, "en") is None


@pytest.mark.parametrize("text", ["{% block system %}Only this{% endblock %}", "{% oops"])
def test_a_broken_template_is_refused_at_the_start(tmp_path, text):
    (tmp_path / "t.jinja").write_text(text)
    with pytest.raises(SetupError, match="prompt template"):
        PromptBuilder(tmp_path / "t.jinja", None, 600)
