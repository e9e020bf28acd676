"""The judge's network: one pass says whether a passage answers, and with which sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from app.inference.relative_attention import use_relative_attention

MAX_TOKENS = 320


@dataclass(frozen=True)
class Pair:
    question: str
    context: str
    sentences: tuple[str, ...]


def in_conversation(earlier: str | None, message: str) -> str:
    """The form in which the judge learnt to read a follow-up."""
    return f"{earlier} / {message}" if earlier else message


class JudgeNetwork(nn.Module):
    def __init__(self, base_model: str, question_first: bool, tokenizer: Any = None) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(base_model) if tokenizer is None else tokenizer
        self.encoder = AutoModel.from_pretrained(base_model, dtype=torch.float32)
        use_relative_attention(self.encoder)
        width = self.encoder.config.hidden_size
        self.heads = nn.ModuleDict({"passage": nn.Linear(width, 1), "sentence": nn.Linear(width, 1)})
        # Each base model keeps the order that it was trained with.
        self._question_first = question_first

    def forward(self, pairs: Sequence[Pair]) -> tuple[Tensor, Tensor]:
        """A logit for each pair, and one for each of its sentences, padded to the longest passage."""
        pieces = [[f"{pair.context}:".lower(), *(f" {s}".lower() for s in pair.sentences)] for pair in pairs]
        sides = [[pair.question for pair in pairs], ["".join(parts) for parts in pieces]]
        batch = self.tokenizer(
            *(sides if self._question_first else sides[::-1]),
            padding=True,
            truncation="longest_first",
            max_length=MAX_TOKENS,
            return_tensors="pt",
        )
        device = self.heads["passage"].get_parameter("weight").device
        inputs = {name: batch[name].to(device) for name in ("input_ids", "attention_mask")}
        states = self.encoder(**inputs).last_hidden_state.float()
        members = torch.zeros(len(pairs), max(map(len, pieces)), states.size(1))
        for row, (encoding, parts) in enumerate(zip(batch.encodings, pieces, strict=True)):
            in_passage = torch.tensor([side == int(self._question_first) for side in encoding.sequence_ids])
            token_ends = torch.tensor([end for _, end in encoding.offsets])
            piece_ends = torch.tensor([len(part) for part in parts]).cumsum(0)
            piece = torch.bucketize(token_ends[in_passage], piece_ends).clamp(max=len(parts) - 1)
            members[row, piece, in_passage.nonzero()[:, 0]] = 1
        averaging = (members / members.sum(-1, keepdim=True).clamp(min=1))[:, 1:].to(device)
        return self.heads["passage"](states[:, 0])[:, 0], self.heads["sentence"](averaging @ states)[..., 0]
