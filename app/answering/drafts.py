"""Reads a model's reply into sentences, each with the sources that it cites."""

import re
from dataclasses import dataclass, field
from enum import StrEnum

from app.domain.trace import DroppedSentence, TracedDraft
from app.language.sentences import split_sentences
from app.language.words import tidy
from app.locales import cue

_TAG = r"(?:think|thinking|thought|reasoning|analysis|scratchpad)"
# Some chat templates open the reasoning themselves, so the reply holds only the closing tag.
_REASONING = re.compile(
    rf"\A.*(?:</{_TAG}>|\[/think\]|<\|channel\|>final<\|message\|>)|(?:<{_TAG}>|\[think\]).*\Z", re.S | re.I
)
_SOURCE = rf"{cue('source')} ?"
_NUMBERS = r"\d{1,9}(?: ?[,;–-] ?\d{1,9}){0,9}"
_MARKER = rf"\({cue('see')} \[{_NUMBERS}\]\)|[\[【]\^?(?:{_SOURCE})?{_NUMBERS}[\]】]|\({_SOURCE}{_NUMBERS}\)"
_MARKERS = re.compile(rf"(?:,? ?(?:{_MARKER}))+", re.I)
_MARKDOWN_LINK = re.compile(r"!?\[(?!\d+\])([^\[\]]+)\]\(([^()\s]+)\)")
_DECORATION = re.compile(r"^(?:[-*•#>]+|\d{1,2}[.)]) |\*\*|__|`")
_NAMES_ITS_SOURCE = re.compile(rf"^{cue('according_to')}(?: \d)?, ", re.I)


@dataclass(frozen=True)
class Claim:
    text: str
    # Counted from 1. Empty when the model cited nothing.
    sources: tuple[int, ...] = ()


class Verdict(StrEnum):
    SUPPORTED = "supported"
    UNSUPPORTED = "unsupported"
    # The rest make no claim about the shop.
    COURTESY = "courtesy"
    REASONING = "reasoning"
    HANDOVER = "handover"
    IGNORANCE = "ignorance"


@dataclass(frozen=True)
class CheckedClaim:
    claim: Claim
    verdict: Verdict
    cause: str | None = None


@dataclass
class LLMDraft:
    text: str
    sentences: list[CheckedClaim] = field(default_factory=list)
    # Why it was not sent.
    rejection: str | None = None

    def traced(self) -> TracedDraft:
        dropped = [
            DroppedSentence(text=sentence.claim.text, fate=sentence.verdict, cause=sentence.cause)
            for sentence in self.sentences
            if sentence.verdict is not Verdict.SUPPORTED
        ]
        supported = len(self.sentences) - len(dropped)
        return TracedDraft(text=self.text, supported=supported, dropped=dropped, rejection=self.rejection)


def without_reasoning(reply: str) -> str:
    return _REASONING.sub("", reply).strip()


def read_claims(reply: str) -> list[Claim]:
    """A marker stands for its own sentence, and for unmarked ones before it in the paragraph."""
    claims: list[Claim] = []
    for line in filter(None, map(tidy, reply.splitlines())):
        marked = _marked_sentences(_DECORATION.sub("", _MARKDOWN_LINK.sub(r"\1 (\2)", line)))
        for position, (text, _) in enumerate(marked):
            sources = next((numbers for _, numbers in marked[position:] if numbers), [])
            claims.append(Claim(as_sentence(_NAMES_ITS_SOURCE.sub("", text)), tuple(dict.fromkeys(sources))))
    return claims


def as_sentence(text: str) -> str:
    opening = text.split(" ")[0]
    start = (
        text[0].upper() if opening.islower() and not re.search(r"[\d@./]", opening.rstrip(".")) else text[0]
    )
    return start + text[1:] + ("" if text.rstrip("\"'”)").endswith((".", "!", "?", ":")) else ".")


def _marked_sentences(paragraph: str) -> list[tuple[str, list[int]]]:
    """A marker may stand before the full stop, after it, or in the middle of the sentence."""
    marked: list[tuple[str, list[int]]] = [
        (s, []) for s in split_sentences(_MARKERS.sub("", paragraph).strip())
    ]
    marked = [(text, numbers) for text, numbers in marked if re.search(r"\w", text)]
    for marker in _MARKERS.finditer(paragraph):
        letters_before = _letters(_MARKERS.sub("", paragraph[: marker.start()]))
        for text, numbers in marked:
            letters_before -= _letters(text)
            if letters_before <= 0:
                numbers += map(int, re.findall(r"\d+", marker[0]))
                break
    return marked


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))
