"""Has a language model turn a follow-up into a question that stands alone."""

import re
from collections.abc import Sequence

from wordfreq import zipf_frequency

from app.answering.drafts import without_reasoning
from app.answering.literals import unsupported_literal
from app.answering.prompt import PROMPTS
from app.language.detection import Language
from app.language.words import tidy, without_accents
from app.llm.caller import Caller, Meter
from app.llm.template import Template

_MAX_CHARACTERS = 400
_NEW_WORDS_ALLOWED = 2
# On the Zipf scale. Commoner words than this carry grammar and not the subject.
_TELLING = 5.6
_STEM = 4


class Rewriter:
    def __init__(self, caller: Caller) -> None:
        self._caller, self._template = caller, Template(PROMPTS / "rewrite.v1.jinja")

    async def rewrite(
        self, message: str, earlier: Sequence[str], language: Language, meter: Meter
    ) -> str | None:
        """None if the model changed the question, since the answer would then be to another one."""
        reply = await self._caller.complete(
            self._template.render(message=message, earlier=list(earlier)), meter
        )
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
    return {
        without_accents(w)[:_STEM] for w in words if w.isdigit() or zipf_frequency(w, language) < _TELLING
    }
