"""The stock cross-encoder: how relevant a passage is, though not whether it answers."""

import threading
from collections.abc import Sequence

import torch
from sentence_transformers import CrossEncoder
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

from app.inference.runtime import Runtime, loading


class Reranker:
    """Gives CrossEncoder.predict's scores for a BERT model, with much less work.

    The pairs lie end to end, so nothing is spent on padding, and the last layer computes only the one token
    of each pair that is read.
    """

    def __init__(self, name: str, runtime: Runtime) -> None:
        with loading(name):
            encoder = CrossEncoder(name, device=runtime.device)
        self._tokenizer, self._model, self._device = encoder.tokenizer, encoder.model, runtime.device
        runtime.prepare(self._model)
        self._lock = threading.Lock()

    @torch.inference_mode()
    def score(self, question: str, passages: Sequence[str]) -> list[float]:
        with self._lock:
            pairs = self._tokenizer([question] * len(passages), list(passages), truncation=True)
        lengths = [len(ids) for ids in pairs["input_ids"]]
        bert = self._model.bert
        states = bert.embeddings(
            input_ids=self._end_to_end(pairs["input_ids"]),
            token_type_ids=self._end_to_end(pairs["token_type_ids"]),
            position_ids=self._end_to_end([range(length) for length in lengths]),
        )[0]
        for layer in bert.encoder.layer:
            attention, wanted, wanted_lengths = layer.attention.self, states, lengths
            if layer is bert.encoder.layer[-1]:
                wanted = torch.stack([pair[0] for pair in states.split(lengths)])
                wanted_lengths = [1] * len(lengths)
            queries = self._heads(attention.query(wanted), wanted_lengths)
            keys, values = (self._heads(part(states), lengths) for part in (attention.key, attention.value))
            attended = torch.cat(list(map(scaled_dot_product_attention, queries, keys, values)), dim=2)
            states = layer.attention.output(attended[0].transpose(0, 1).flatten(1), wanted)
            states = layer.output(layer.intermediate(states), states)
        return [float(logit) for logit in self._model.classifier(bert.pooler(states[:, None]))]

    def _end_to_end(self, rows: Sequence[Sequence[int]]) -> Tensor:
        return torch.tensor([[value for row in rows for value in row]], device=self._device)

    def _heads(self, states: Tensor, lengths: list[int]) -> Sequence[Tensor]:
        heads = self._model.config.num_attention_heads
        return torch.split(states.view(1, len(states), heads, -1).transpose(1, 2), lengths, dim=2)
