"""The judge in the form that trains: padded batches through the stock layers."""

import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import pad
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer

from app.inference.catalogue import REVISIONS
from app.inference.judge_input import Pair, new_heads, tokenize
from app.inference.relative_attention import position_scores


class JudgeNetwork(nn.Module):
    def __init__(self, base_model: str, question_first: bool) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(base_model, revision=REVISIONS[base_model])
        self.encoder = AutoModel.from_pretrained(
            base_model, revision=REVISIONS[base_model], dtype=torch.float32
        )
        use_relative_attention(self.encoder)
        self.heads = new_heads(self.encoder.config.hidden_size)
        self._question_first = question_first

    def forward(self, pairs: Sequence[Pair]) -> tuple[Tensor, Tensor]:
        """A logit for each pair, and one for each of its sentences, padded to the longest passage."""
        rows = [tokenize(pair, self.tokenizer, self._question_first) for pair in pairs]
        batch = self.tokenizer.pad({"input_ids": [ids for ids, _ in rows]}, return_tensors="pt")
        states = self.encoder(**batch).last_hidden_state
        averaging = pad_sequence(
            [pad(weights, (0, states.size(1) - len(ids))) for ids, weights in rows], True
        )
        return self.heads["passage"](states[:, 0])[:, 0], self.heads["sentence"](averaging @ states)[..., 0]


def use_relative_attention(model: Any) -> None:
    if model.config.model_type == "deberta-v2":
        for layer in model.encoder.layer:
            layer.attention.self = _RelativeAttention(layer.attention.self)


class _RelativeAttention(nn.Module):
    """DeBERTa's attention, projecting only the positions that the batch can reach."""

    def __init__(self, stock: Any) -> None:
        super().__init__()
        self.query_proj, self.key_proj, self.value_proj = stock.query_proj, stock.key_proj, stock.value_proj
        self._heads: int = stock.num_attention_heads

    def forward(
        self, hidden: Tensor, mask: Tensor, *_: Any, relative_pos: Tensor, rel_embeddings: Tensor, **__: Any
    ) -> tuple[Tensor, None]:
        query, key, value = (
            self._split(p(hidden)) for p in (self.query_proj, self.key_proj, self.value_proj)
        )
        centre = len(rel_embeddings) // 2
        near = rel_embeddings[max(0, centre - hidden.size(1)) : centre + hidden.size(1)]
        positions = self._split(torch.stack([self.query_proj(near), self.key_proj(near)]))
        # Padding is hidden as a key only: its own rows are never read.
        padding = (mask[:, :, :1] == 0) * torch.finfo(query.dtype).min / 2
        scores = query @ key.mT / math.sqrt(3 * query.size(-1))
        scores = scores + position_scores(query, key, positions, relative_pos) + padding
        return (scores.softmax(-1) @ value).transpose(1, 2).flatten(2), None

    def _split(self, states: Tensor) -> Tensor:
        return states.view(*states.shape[:2], self._heads, -1).transpose(1, 2)
