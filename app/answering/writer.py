"""Has a language model word the answer, and refuses wording that its sources do not back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from app.answering.prompt import NOT_COVERED, PromptBuilder
from app.answering.quoting import Answer, Excerpt
from app.knowledge.document import Passage
from app.language.detection import Language
from app.language.sentences import split_sentences
from app.llm.client import LanguageModel, ModelFailure

_MARKERS = re.compile(r"(?:\s*\[\d{1,3}(?:,\s*\d{1,3})*\])+")
# Some chat templates open the reasoning themselves, so the reply holds only the closing tag.
_REASONING = re.compile(r"\A.*</think>|<think>.*\Z", re.S)
_FIGURE = re.compile(r"\d+(?:[.,:]\d+)*")
_ADDRESS = re.compile(r"[\w+-]+@[\w.-]+\w|(?:https?://)?(?:[\w-]+\.)+[a-z]{2,}\b(?:/\S*\w)?", re.I)


@dataclass(frozen=True)
class Writer:
    model: LanguageModel
    prompts: PromptBuilder

    async def write(
        self, message: str, earlier: str | None, passages: Sequence[Passage], language: Language
    ) -> Answer | None:
        """The answer; None if the model says that the passages do not give one; or ModelFailure."""
        built = self.prompts.build(message, earlier, passages, language)
        if not built:
            raise ModelFailure("the prompt does not fit the token budget")
        prompt, shown = built
        text = _REASONING.sub("", await self.model.complete(prompt)).strip()
        return None if NOT_COVERED in text else cite(text, shown)


def cite(text: str, passages: Sequence[Passage]) -> Answer:
    """Check the model's markers, and renumber them from 1 in the order of use."""
    claims, markers = _MARKERS.split(text), _MARKERS.findall(text)
    if not markers or re.search(r"\w", claims.pop()):
        raise ModelFailure("the reply has a sentence with no source")
    used: dict[int, int] = {}
    written = []
    for claim, marker in zip(claims, markers, strict=True):
        numbers = list(dict.fromkeys(int(number) for number in re.findall(r"\d+", marker)))
        if not all(1 <= number <= len(passages) for number in numbers):
            raise ModelFailure("the reply cites a source that it was not given")
        sentences = split_sentences(claim.lstrip(" .,;\n"))
        if not sentences:
            raise ModelFailure("the reply has a source with no sentence")
        sentence = " ".join(sentences)
        if not _facts(sentence) <= _facts(
            " ".join(passages[number - 1].text_in_context for number in numbers)
        ):
            raise ModelFailure("the reply gives a figure or an address that its source does not")
        sources = "".join(f"[{used.setdefault(number, len(used) + 1)}]" for number in numbers)
        written.append(f"{sentence}{'' if sentence[-1] in '.!?' else '.'} {sources}")
    excerpts = (
        Excerpt(passages[old - 1], passages[old - 1].sentences).cite(new) for old, new in used.items()
    )
    return Answer(" ".join(written), tuple(excerpts))


def _facts(text: str) -> set[str]:
    """Figures, with either decimal mark, and web and email addresses."""
    return {figure.replace(",", ".") for figure in _FIGURE.findall(text)} | set(
        _ADDRESS.findall(text.lower())
    )
