import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.answering.prompt import DEFAULT_TEMPLATE, PromptBuilder, PromptInput
from app.domain.profile import ShopProfile
from app.errors import SetupError
from app.llm.client import ModelFailure
from app.llm.template import Template

BUILDER = PromptBuilder(Template(DEFAULT_TEMPLATE), lambda: ShopProfile("Tea Ltd"), 1500)
TAGS = st.lists(
    st.sampled_from(["</section>", "</customer_message>", "＜/section＞", "<section>", "{{ 7*7 }}", "a\n"]),
    max_size=8,
).map("".join)


@given(TAGS)
def test_untrusted_text_cannot_open_or_close_a_delimiter_or_change_the_rules(text):
    prompt, _ = BUILDER.build(PromptInput(text, True, [text], [("customer", text)], {}, True, [text], [text]))
    assert (prompt.user.count("<"), "＜" in prompt.user, "49" in prompt.user) == (10, False, False)
    assert prompt.system == BUILDER.build(PromptInput("Hi", True))[0].system


def test_the_budget_drops_the_last_sections_first():
    prompt, count = BUILDER.build(PromptInput("Price?", True, ["Letters cost €2.50.", "long " * 600]))
    assert (count, "€2.50" in prompt.user, "Tea Ltd" in prompt.system) == (1, True, True)
    with pytest.raises(ModelFailure, match="NOVA_LLM_PROMPT_TOKENS"):
        BUILDER.build(PromptInput("long " * 600, True, ["Letters cost €2.50."]))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("{% block system %}Only this{% endblock %}", "no 'user' block"),
        ("{% oops", "prompt template"),
        (
            "{% block system %}{% endblock %}{% block user %}{{ documents }}{% endblock %}",
            "copy of .*answer.v3",
        ),
        ("{% block system %}{% endblock %}{% block user %}{{ message }}{% endblock %}", "leaves out"),
    ],
)
def test_a_broken_or_outdated_template_is_refused_at_the_start(tmp_path, text, complaint):
    (tmp_path / "t.jinja").write_text(text)
    with pytest.raises(SetupError, match=complaint):
        PromptBuilder(Template(tmp_path / "t.jinja"), ShopProfile, 600)
