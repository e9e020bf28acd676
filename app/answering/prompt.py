"""Prompts, from template files with a `system` and a `user` block."""

import hashlib
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import jinja2

from app.errors import SetupError
from app.knowledge.document import Passage
from app.language.detection import LANGUAGE_NAMES, Language
from app.llm.client import Prompt

PROMPTS = Path(__file__).with_name("prompts")
DEFAULT_TEMPLATE = PROMPTS / "answer.v2.jinja"
NOT_COVERED = "NOT_COVERED"


class Template:
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            source = path.read_text("utf-8-sig")
            self._template = jinja2.Template(source, undefined=jinja2.StrictUndefined)
        except (OSError, UnicodeDecodeError, jinja2.TemplateError) as error:
            raise SetupError(f"The prompt template {path} cannot be used: {error}") from None
        # The digest tells an edited file from the one whose name it kept.
        self.version = f"{path.stem}@{hashlib.sha256(source.encode()).hexdigest()[:8]}"

    def render(self, **values: object) -> Prompt:
        context = self._template.new_context({name: _untrusted(value) for name, value in values.items()})
        try:
            return Prompt(*("".join(self._template.blocks[name](context)) for name in ("system", "user")))
        except KeyError as error:
            raise SetupError(f"The prompt template {self._path} has no {error} block.") from None
        except jinja2.TemplateError as error:
            raise SetupError(f"The prompt template {self._path} cannot be used: {error}") from None


class PromptBuilder:
    def __init__(self, template: Path, shop_name: str | None, token_budget: int) -> None:
        self.template, self._shop_name, self._token_budget = Template(template), shop_name, token_budget
        self._render("", None, [], "en", False)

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
            language=LANGUAGE_NAMES[language].capitalize(),
            not_covered=NOT_COVERED,
            documents=[passage.text_in_context for passage in passages],
            earlier=earlier,
            message=message,
            rejected=rejected,
        )


def _untrusted(value: object) -> object:
    if isinstance(value, list):
        return [_untrusted(item) for item in value]
    return unicodedata.normalize("NFKC", value).replace("<", "&lt;") if isinstance(value, str) else value
