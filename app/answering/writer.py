"""Has a language model word the answer, and keeps only what its sources bear out."""

import re
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass

from app.answering.drafts import Checked, Claim, Draft, Fate, read_claims, without_reasoning
from app.answering.literals import figures_missing
from app.answering.prompt import NOT_COVERED, PromptBuilder
from app.answering.quoting import MAX_WORDS, Answer, Excerpt
from app.answering.verifier import Task, Verifier, is_enough
from app.inference.threads import Lanes
from app.knowledge.document import Passage
from app.language.detection import Language
from app.llm.caller import Caller, Meter
from app.llm.client import ModelFailure

_MAX_SENTENCES = 12
_QUALIFIES = re.compile(
    r"\b(?:however|but|except\w*|unless|exclu\w+|only|cannot|not|sin embargo|pero|salvo|excepto|solo)"
    r"\b|n't\b",
    re.I,
)


@dataclass(frozen=True)
class Brief:
    """The customer's words, masked, and what the answer is to be made from."""

    message: str
    earlier: str | None
    language: Language
    excerpts: Sequence[Excerpt]
    # For each question that the documents answer, the sentence that does.
    key_sentences: Sequence[tuple[Passage, str]]
    has_unanswered_part: bool = False


class NoAnswer(Exception):
    """The model said that it does not know, or that a person will take over."""


@dataclass(frozen=True)
class Writer:
    caller: Caller
    prompts: PromptBuilder
    # None only in the study that measures what verification changes.
    verifier: Verifier | None
    lanes: Lanes
    attempts: int

    async def write(
        self,
        brief: Brief,
        meter: Meter,
        drafts: list[Draft],
        stage: Callable[[str], AbstractContextManager[None]],
    ) -> Answer:
        """The first draft that passes; NoAnswer; or ModelFailure. Every draft is added to `drafts`."""
        passages = [excerpt.passage for excerpt in brief.excerpts]
        for _ in range(self.attempts):
            built = self.prompts.build(brief.message, brief.earlier, passages, brief.language, bool(drafts))
            if not built:
                raise ModelFailure("the prompt does not fit the token budget")
            prompt, shown = built
            with stage("writing"):
                draft = Draft(without_reasoning(await self.caller.complete(prompt, meter)))
            drafts.append(draft)
            with stage("checking"):
                draft.sentences = await self._check(draft.text, brief, shown)
            kept = [sentence.claim for sentence in draft.sentences if sentence.fate is Fate.SUPPORTED]
            if _admits_defeat(draft, has_excuse=brief.has_unanswered_part and bool(kept)):
                draft.rejection = "it says that it cannot answer"
                raise NoAnswer
            draft.rejection = _shortcoming(draft.sentences, kept, brief, shown) if self.verifier else None
            if kept and not draft.rejection:
                return cite(kept, shown)
        raise ModelFailure("no draft passed the checks")

    async def _check(self, text: str, brief: Brief, shown: Sequence[Passage]) -> list[Checked]:
        claims = list(dict.fromkeys(read_claims(text.replace(NOT_COVERED, ""))))
        if (verifier := self.verifier) is None:
            return [Checked(Claim(c.text, _existing(c.sources, shown)), Fate.SUPPORTED) for c in claims]
        task = Task(brief.message, [passage.text_in_context for passage in shown], brief.language)
        checked = await self.lanes.run(lambda: verifier.check(claims[:_MAX_SENTENCES], task))
        return checked + [
            Checked(c, Fate.UNSUPPORTED, "the reply is too long") for c in claims[_MAX_SENTENCES:]
        ]


def _existing(sources: Sequence[int], shown: Sequence[Passage]) -> tuple[int, ...]:
    return tuple(number for number in sources if 1 <= number <= len(shown)) or (1,)


def _admits_defeat(draft: Draft, has_excuse: bool) -> bool:
    fates = {sentence.fate for sentence in draft.sentences}
    return Fate.HANDOVER in fates or (
        (Fate.IGNORANCE in fates or NOT_COVERED in draft.text) and not has_excuse
    )


def _shortcoming(
    sentences: Sequence[Checked], kept: Sequence[Claim], brief: Brief, shown: Sequence[Passage]
) -> str | None:
    """True sentences can still be a worse answer than the quote."""
    if not is_enough(sentences):
        return "too little of it is supported"
    if any(s.fate is Fate.UNSUPPORTED and _QUALIFIES.search(s.claim.text) for s in sentences):
        return "a dropped sentence may have been the exception to the rest"
    if sum(len(claim.text.split()) for claim in kept) > MAX_WORDS:
        return "it is too long"
    for passage, key_sentence in brief.key_sentences:
        citing = " ".join(claim.text for claim in kept if passage in [shown[n - 1] for n in claim.sources])
        if not citing or figures_missing(key_sentence, citing):
            return "it leaves out what was asked"
    return None


def cite(claims: Sequence[Claim], passages: Sequence[Passage]) -> Answer:
    """Sources are numbered from 1 in the order of use."""
    used: dict[int, int] = {}
    text = " ".join(
        f"{claim.text} " + "".join(f"[{used.setdefault(number, len(used) + 1)}]" for number in claim.sources)
        for claim in claims
    )
    whole = {new: passages[old - 1] for old, new in used.items()}
    return Answer(
        text,
        tuple(Excerpt(passage, passage.sentences).cite(new) for new, passage in whole.items()),
        tuple(whole.values()),
    )
