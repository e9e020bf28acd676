"""A faster attention for training DeBERTa."""

import math
from typing import Any

import torch
from torch import Tensor, nn

from app.inference.relative_attention import position_scores


def use_relative_attention(model: Any) -> None:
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
