"""Has a language model turn a follow-up into a question that stands alone."""

import re
from collections.abc import Sequence

from wordfreq import zipf_frequency

from app import thresholds
from app.answering.drafts import without_reasoning
from app.answering.literals import unsupported_literal
from app.answering.prompt import PROMPTS
from app.language.words import tidy, without_accents
from app.llm.calls import LLMClient, TurnUsage
from app.llm.template import Template
from app.locales import Language

_MAX_CHARACTERS = 400
_NEW_WORDS_ALLOWED = 2
_STEM = 4


class FollowUpRewriter:
    def __init__(self, llm: LLMClient) -> None:
        self._llm, self._template = llm, Template(PROMPTS / "rewrite.v1.jinja")

    async def rewrite(
        self, message: str, earlier: Sequence[str], language: Language, spent: TurnUsage
    ) -> str | None:
        """None if the model changed the question, since the answer would then be to another one."""
        reply = await self._llm.complete(self._template.render(message=message, earlier=list(earlier)), spent)
        question, said = tidy(without_reasoning(reply)).strip('"“”'), " ".join([*earlier, message])
        is_faithful = (
            question.endswith("?")
            and len(question) <= _MAX_CHARACTERS
            and _stems(message, language) <= _stems(question, language)
            and len(_stems(question, language) - _stems(said, language)) <= _NEW_WORDS_ALLOWED
            and not unsupported_literal(question, language, said)
        )
        return question if is_faithful else None


def _stems(text: str, language: Language) -> set[str]:
    words = re.findall(r"\d+|[^\W\d_]+", text.lower())
    telling = (
        word for word in words if word.isdigit() or zipf_frequency(word, language) < thresholds.TELLING
    )
    return {without_accents(word)[:_STEM] for word in telling}
