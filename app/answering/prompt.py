"""Builds the model's prompt from a template file."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path

import jinja2

from app.errors import SetupError
from app.knowledge.document import Passage
from app.language.detection import LANGUAGE_NAMES, Language
from app.llm.client import Prompt

DEFAULT_TEMPLATE = Path(__file__).with_name("prompts") / "answer.v1.jinja"
NOT_COVERED = "NOT_COVERED"

# Each provider has its own tokenizer. Three bytes a token overcounts English and Spanish on all of them.
_BYTES_PER_TOKEN = 3


class PromptBuilder:
    def __init__(self, template: Path, shop_name: str | None, token_budget: int) -> None:
        self._shop_name, self._token_budget = shop_name, token_budget
        try:
            self._template = jinja2.Template(
                template.read_text("utf-8-sig"), undefined=jinja2.StrictUndefined
            )
            self._render("", None, [], "en")
        except KeyError as error:
            raise SetupError(f"The prompt template {template} has no {error} block.") from None
        except (OSError, UnicodeDecodeError, jinja2.TemplateError) as error:
            raise SetupError(f"The prompt template {template} cannot be used: {error}") from None

    def build(
        self, message: str, earlier: str | None, passages: Sequence[Passage], language: Language
    ) -> tuple[Prompt, Sequence[Passage]] | None:
        """The prompt with as many passages as the budget allows, or None if not even one fits.

        Some servers cut an overlong prompt silently, rules first, so it is never left to them.
        """
        for count in range(len(passages), 0, -1):
            prompt = self._render(message, earlier, passages[:count], language)
            if len((prompt.system + prompt.user).encode()) <= self._token_budget * _BYTES_PER_TOKEN:
                return prompt, passages[:count]
        return None

    def _render(
        self, message: str, earlier: str | None, passages: Sequence[Passage], language: Language
    ) -> Prompt:
        context = self._template.new_context(
            {
                "shop_name": self._shop_name,
                "language": LANGUAGE_NAMES[language].capitalize(),
                "not_covered": NOT_COVERED,
                "documents": [_untrusted(passage.text_in_context) for passage in passages],
                "earlier": earlier and _untrusted(earlier),
                "message": _untrusted(message),
            }
        )
        return Prompt(*("".join(self._template.blocks[name](context)) for name in ("system", "user")))


def _untrusted(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("<", "&lt;")
