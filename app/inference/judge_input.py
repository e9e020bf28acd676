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


def tokenize(pair: Pair, tokenizer: Any) -> tuple[list[int], Tensor]:
    """The token ids, and a row of weights for each sentence that averages its tokens."""
    pieces = [f"{pair.context}:".lower(), *(f" {sentence}".lower() for sentence in pair.sentences)]
    sides = pair.question, "".join(pieces)
    (encoding,) = tokenizer(*sides, truncation="longest_first", max_length=MAX_TOKENS).encodings
    in_passage = torch.tensor([side == 1 for side in encoding.sequence_ids])
    token_ends = torch.tensor([end for _, end in encoding.offsets])
    piece_ends = torch.tensor([len(piece) for piece in pieces]).cumsum(0)
    piece = torch.bucketize(token_ends[in_passage], piece_ends).clamp(max=len(pieces) - 1)
    members = torch.zeros(len(pieces), len(encoding.ids))
    members[piece, in_passage.nonzero()[:, 0]] = 1
    return encoding.ids, (members / members.sum(-1, keepdim=True).clamp(min=1))[1:]


def new_heads(width: int) -> nn.ModuleDict:
    """One head says whether the passage answers; the other, whether to quote a sentence."""
    passage = nn.Sequential(nn.Linear(width, width), nn.Tanh(), nn.Linear(width, 1))
    return nn.ModuleDict({"passage": passage, "sentence": nn.Linear(width, 1)})
