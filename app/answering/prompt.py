"""The prompt that asks for an answer."""

from collections.abc import Sequence
from pathlib import Path

from app.knowledge.document import Passage
from app.language.wording import language_name
from app.llm.client import Prompt
from app.llm.template import Template
from app.locales import ENGLISH, Language

PROMPTS = Path(__file__).with_name("prompts")
DEFAULT_TEMPLATE = PROMPTS / "answer.v2.jinja"
NOT_COVERED = "NOT_COVERED"


class PromptBuilder:
    def __init__(self, template: Path, shop_name: str | None, token_budget: int) -> None:
        self.template, self._shop_name, self._token_budget = Template(template), shop_name, token_budget
        self._render("", None, [], ENGLISH, False)

    def build(
        self,
        message: str,
        earlier: str | None,
        passages: Sequence[Passage],
        language: Language,
        rejected: bool = False,
    ) -> tuple[Prompt, Sequence[Passage]] | None:
        """The prompt with as many passages as the budget allows, or None if not even one fits.

        Some servers cut an overlong prompt silently, rules first, so it is never left to them.
        """
        for count in range(len(passages), 0, -1):
            prompt = self._render(message, earlier, passages[:count], language, rejected)
            if prompt.tokens <= self._token_budget:
                return prompt, passages[:count]
        return None

    def _render(
        self,
        message: str,
        earlier: str | None,
        passages: Sequence[Passage],
        language: Language,
        rejected: bool,
    ) -> Prompt:
        return self.template.render(
            shop_name=self._shop_name,
            language=language_name(language),
            not_covered=NOT_COVERED,
            documents=[passage.text_in_context for passage in passages],
            earlier=earlier,
            message=message,
            rejected=rejected,
        )
