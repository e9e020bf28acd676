"""The layers of a BERT-like model, run with less work than the stock classes need for short texts.

Texts lie end to end, so nothing is spent on padding, and the three attention projections are one product.
"""

import math
from collections.abc import Sequence
from copy import deepcopy
from operator import attrgetter
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

from app.inference.relative_attention import position_scores

_BERT_REST = ("attention.output.dense", "attention.output.LayerNorm")
_BERT = ("attention.self.query", "attention.self.key", "attention.self.value", *_BERT_REST)
_ATTENTION_PARTS = {
    "xlm-roberta": _BERT,
    "deberta-v2": (*(f"{name}_proj" for name in _BERT[:3]), *_BERT_REST),
}


class _Layer(nn.Module):
    def __init__(self, stock: Any, family: str) -> None:
        super().__init__()
        *projections, self.merge, self.first_norm = attrgetter(*_ATTENTION_PARTS[family])(stock)
        self.project = nn.Linear(1, 1)
        self.project.weight = nn.Parameter(torch.cat([part.weight for part in projections]))
        self.project.bias = nn.Parameter(torch.cat([part.bias for part in projections]))
        self.feed_forward = nn.Sequential(stock.intermediate.dense, nn.GELU(), stock.output.dense)
        self.second_norm = stock.output.LayerNorm

    def forward(self, states: Tensor, attended: Tensor) -> Tensor:
        states = self.first_norm(self.merge(attended).add_(states))
        # The widest step needs no float64 to be the same on every CPU.
        change = self.feed_forward(states.float() if states.dtype == torch.float64 else states)
        result: Tensor = self.second_norm(states.add_(change))
        return result


class Encoder(nn.Module):
    def __init__(self, stock: Any) -> None:
        super().__init__()
        self._family, self._heads = stock.config.model_type, stock.config.num_attention_heads
        self.embeddings = stock.embeddings
        self.layers = nn.ModuleList(_Layer(layer, self._family) for layer in stock.encoder.layer)
        if self._family == "deberta-v2":
            self.positions = nn.Buffer(self._projected_positions(stock.encoder))
        # What is left of the stock encoder still works out relative positions.
        stock.encoder.layer = nn.ModuleList()
        self.stock = stock.encoder

    def forward(
        self,
        texts: Sequence[Sequence[int]],
        firsts: bool = False,
    ) -> Sequence[Tensor]:
        """The states of each text's tokens; with `firsts`, of its first token only, which saves a layer."""
        lengths = [len(ids) for ids in texts]
        embedded = [self._embed(ids) for ids in texts]
        states = torch.cat(embedded)
        is_relative = self._family == "deberta-v2"
        distances = [self.stock.get_rel_pos(text[None]) if is_relative else None for text in embedded]
        for number, layer in enumerate(self.layers):
            assert isinstance(layer, _Layer)
            rows = 1 if firsts and number == len(self.layers) - 1 else None
            parts = layer.project(states).view(1, len(states), 3, self._heads, -1).permute(2, 0, 3, 1, 4)
            attended = [
                self._attend(text, own, number, rows)
                for text, own in zip(parts.split(lengths, 3), distances, strict=True)
            ]
            if rows:
                states, lengths = torch.stack([text[0] for text in states.split(lengths)]), [1] * len(texts)
            states = layer(states, torch.cat(attended) if len(texts) > 1 else attended[0])
        return torch.split(states, lengths)

    def _attend(self, projected: Tensor, distances: Tensor | None, layer: int, rows: int | None) -> Tensor:
        query, key, value = projected
        bias = None if distances is None else position_scores(query, key, self.positions[layer], distances)
        scale = 1 / math.sqrt(query.size(-1) * (1 if bias is None else 3))
        if rows:
            query, bias = query[:, :, :rows], None if bias is None else bias[:, :, :rows]
        return (
            scaled_dot_product_attention(query, key, value, bias, scale=scale)[0].transpose(0, 1).flatten(1)
        )

    def _embed(self, ids: Sequence[int]) -> Tensor:
        device = self.embeddings.LayerNorm.weight.device
        embedded: Tensor = self.embeddings(input_ids=torch.tensor([ids], device=device))
        return embedded[0]

    @torch.no_grad()
    def _projected_positions(self, stock: Any) -> Tensor:
        """For each layer, the query and the key of every relative position; in float64, for int8's sake."""
        embeddings = stock.LayerNorm.double()(stock.rel_embeddings.weight.double())
        projections = (deepcopy(layer.get_submodule("project")).double() for layer in self.layers)
        projected = torch.stack([project(embeddings) for project in projections]).float()
        parts = projected.view(len(self.layers), len(embeddings), 3, self._heads, -1)[:, :, :2]
        return parts.permute(0, 2, 3, 1, 4).contiguous()
