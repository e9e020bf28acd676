"""Records a language model's replies to a suite, and plays them back where no model can be reached.

A reply is filed under the customer's words and not the whole prompt, so a change in the order or the
choice of sections does not lose it. An answer is played back only if its quotes were sent again.
"""

import re
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ValidationError

from app.answering.model_reply import Action, ModelReply
from app.answering.quotes import stands_in
from app.answering.review import Review, SentenceVerdict
from app.errors import SetupError
from app.llm.client import LanguageModel, Piece, Prompt
from app.llm.reading import read_json


class Recording(BaseModel):
    model: str
    # By the customer's messages, in the order that they were given.
    replies: dict[str, list[ModelReply]] = {}
    # Whether the review passed each sentence that it saw.
    reviews: dict[str, bool] = {}

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls.model_validate_json(path.read_bytes())
        except (OSError, ValidationError):
            raise SetupError(f"{path} is not a readable recording; write one with --record.") from None

    def write(self, path: Path) -> None:
        path.write_text(self.model_dump_json(indent=1, exclude_defaults=True) + "\n", "utf-8")


@dataclass
class RecordingModel:
    model: LanguageModel
    recording: Recording

    async def stream(self, prompt: Prompt) -> AsyncIterator[Piece]:
        text = ""
        async for piece in self.model.stream(prompt):
            text += piece if isinstance(piece, str) else ""
            yield piece
        if (sentences := _tagged("sentence", prompt)) and (review := read_json(text, Review)):
            self.recording.reviews |= zip(sentences, (one.supported for one in review.verdicts), strict=False)
        elif reply := read_json(text, ModelReply):
            self.recording.replies.setdefault(_asked(prompt), []).append(reply)


@dataclass
class ReplayedModel:
    recording: Recording

    async def stream(self, prompt: Prompt) -> AsyncIterator[Piece]:
        if sentences := _tagged("sentence", prompt):
            verdicts = [
                SentenceVerdict(number=number, supported=self.recording.reviews.get(text, False))
                for number, text in enumerate(sentences, 1)
            ]
            yield Review(verdicts=verdicts).model_dump_json()
            return
        replies = (one for one in self.recording.replies.get(_asked(prompt), []) if _fits(one, prompt))
        yield next(replies, ModelReply(action=Action.NOT_COVERED)).model_dump_json(exclude_defaults=True)


@dataclass
class RepeatingModel:
    """Gives the same reply to the same prompt, so that two runs start from the same drafts."""

    model: LanguageModel
    replies: dict[Prompt, list[Piece]] = field(default_factory=dict)

    async def stream(self, prompt: Prompt) -> AsyncIterator[Piece]:
        if prompt not in self.replies:
            self.replies[prompt] = [piece async for piece in self.model.stream(prompt)]
        for piece in self.replies[prompt]:
            yield piece


def _fits(reply: ModelReply, prompt: Prompt) -> bool:
    if reply.action is Action.SEARCH:
        return reply.query not in _tagged("searched", prompt)
    sections, faults = ("\n".join(_tagged(tag, prompt)) for tag in ("section", "fault"))
    return all(
        one.text not in faults and all(stands_in(quote, sections) for quote in one.quotes)
        for one in reply.sentences
    )


def _asked(prompt: Prompt) -> str:
    return " / ".join([*_tagged("earlier_customer", prompt), *_tagged("customer_message", prompt)])


def _tagged(tag: str, prompt: Prompt) -> list[str]:
    return [text.strip() for text in re.findall(rf"<{tag}\b[^>]*>([^<]*)</{tag}>", prompt.user)]
