"""DeBERTa's attention, with the same result as the stock layer in much less time on short texts.

The stock layer projects all 512 relative positions on every call and scores every token against all of
them. This one projects them once, and scores only the distances that occur in the text.
"""

import math
from typing import Any

import torch
from torch import Tensor, nn


class RelativeAttention(nn.Module):
    def __init__(self, stock: Any) -> None:
        super().__init__()
        self.query_proj, self.key_proj, self.value_proj = stock.query_proj, stock.key_proj, stock.value_proj
        self._heads: int = stock.num_attention_heads
        self._centre: int = stock.pos_ebd_size
        self.projected_positions: Tensor | None
        self.register_buffer("projected_positions", None, persistent=False)

    def fix_positions(self, embeddings: Tensor) -> None:
        """Call once the weights are final."""
        self.projected_positions = self._project(embeddings).detach()

    def forward(
        self, hidden: Tensor, mask: Tensor, *_: Any, relative_pos: Tensor, rel_embeddings: Tensor, **__: Any
    ) -> tuple[Tensor, None]:
        query, key, value = (
            self._split(p(hidden)) for p in (self.query_proj, self.key_proj, self.value_proj)
        )
        reach = min(hidden.size(1), self._centre)
        window = slice(self._centre - reach, self._centre + reach)
        if self.projected_positions is None:
            position_query, position_key = self._project(rel_embeddings[window])
        else:
            position_query, position_key = self.projected_positions[:, :, window]
        scale = 1 / math.sqrt(3 * query.size(-1))
        shape = (*query.shape[:3], -1)
        to_position = (query @ (position_key * scale).mT).gather(-1, (reach + relative_pos).expand(shape))
        from_position = (key @ (position_query * scale).mT).gather(-1, (reach - relative_pos).expand(shape))
        # Padding is hidden as a key only: its own rows are never read.
        padding = (mask[:, :, :1] == 0) * torch.finfo(query.dtype).min / 2
        scores = (query * scale) @ key.mT + to_position + from_position.mT + padding.to(query.dtype)
        return (scores.softmax(-1) @ value).transpose(1, 2).flatten(2), None

    def _project(self, embeddings: Tensor) -> Tensor:
        return self._split(torch.stack([self.query_proj(embeddings), self.key_proj(embeddings)]))

    def _split(self, states: Tensor) -> Tensor:
        return states.view(*states.shape[:2], self._heads, -1).transpose(1, 2)


def use_relative_attention(model: Any) -> None:
    """Swap the layer in, if this is a DeBERTa model."""
    if model.config.model_type == "deberta-v2":
        for layer in model.encoder.layer:
            layer.attention.self = RelativeAttention(layer.attention.self)


def fix_positions(model: Any) -> None:
    for module in model.modules():
        if isinstance(module, RelativeAttention):
            module.fix_positions(model.encoder.get_rel_embedding())
