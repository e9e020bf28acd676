"""A question and a passage as the judge reads them, in training and in use."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

MAX_TOKENS = 320


@dataclass(frozen=True)
class Pair:
    question: str
    context: str
    sentences: tuple[str, ...]


def in_conversation(earlier: str | None, message: str) -> str:
    """The form in which the judge learnt to read a follow-up."""
    return f"{earlier} / {message}" if earlier else message


def tokenize(pair: Pair, tokenizer: Any, question_first: bool) -> tuple[list[int], Tensor]:
    """The token ids, and a row of weights for each sentence that averages its tokens."""
    pieces = [f"{pair.context}:".lower(), *(f" {sentence}".lower() for sentence in pair.sentences)]
    # Each base model keeps the order that it was trained with.
    sides = [pair.question, "".join(pieces)][:: 1 if question_first else -1]
    (encoding,) = tokenizer(*sides, truncation="longest_first", max_length=MAX_TOKENS).encodings
    in_passage = torch.tensor([side == int(question_first) for side in encoding.sequence_ids])
    token_ends = torch.tensor([end for _, end in encoding.offsets])
    piece_ends = torch.tensor([len(piece) for piece in pieces]).cumsum(0)
    piece = torch.bucketize(token_ends[in_passage], piece_ends).clamp(max=len(pieces) - 1)
    members = torch.zeros(len(pieces), len(encoding.ids))
    members[piece, in_passage.nonzero()[:, 0]] = 1
    return encoding.ids, (members / members.sum(-1, keepdim=True).clamp(min=1))[1:]


def new_heads(width: int) -> nn.ModuleDict:
    """One head says whether the passage answers; the other, whether to quote a sentence."""
    return nn.ModuleDict({"passage": nn.Linear(width, 1), "sentence": nn.Linear(width, 1)})
