"""A question and a passage as the judge reads them, in training and in use."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from app.inference.tokenizer import END, START, token_ids

MAX_TOKENS = 320
_ANSWER_WORDS, _EXAMPLES = 70, 4


@dataclass(frozen=True)
class Pair:
    question: str
    context: str
    sentences: tuple[str, ...]


def in_conversation(earlier: str | None, message: str) -> str:
    """The form in which the judge learnt to read a follow-up."""
    return f"{earlier} / {message}" if earlier else message


def tokenize(pair: Pair) -> tuple[list[int], Tensor]:
    """The token ids, and a row of weights for each sentence that averages its tokens."""
    question = [START, *token_ids(pair.question)[: MAX_TOKENS // 2], END, END]
    pieces = [question, *(token_ids(text.lower()) for text in (f"{pair.context}:", *pair.sentences))]
    ids = [token for piece in pieces for token in piece][: MAX_TOKENS - 1]
    owners = [number for number, piece in enumerate(pieces) for _ in piece][: len(ids)]
    members = (torch.tensor([*owners, 0]) == torch.arange(2, len(pieces))[:, None]).float()
    return [*ids, END], members / members.sum(-1, keepdim=True).clamp(min=1)


def new_heads(width: int) -> nn.ModuleDict:
    """One head says whether the passage answers; the other, whether to quote a sentence."""
    passage = nn.Sequential(nn.Linear(width, width), nn.Tanh(), nn.Linear(width, 1))
    return nn.ModuleDict({"passage": passage, "sentence": nn.Linear(width, 1)})


def against_examples(message: str, examples: Sequence[str], answer: str | None, label: str = "") -> Pair:
    """As the matcher reads it: against a question and its answer, or an escalation's label and examples."""
    if answer:
        return Pair(message, examples[0], (" ".join(answer.split()[:_ANSWER_WORDS]),))
    return Pair(message, f"{label} such as", (" / ".join(examples[:_EXAMPLES]),))
