"""Says whether a passage answers a question."""

import json
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from peft import LoraConfig, get_peft_model, set_peft_model_state_dict
from safetensors.torch import load_file

from app.inference.embedder import Embedder
from app.inference.judge_network import JudgeNetwork, Pair
from app.inference.relative_attention import fix_positions
from app.inference.runtime import Runtime, loading


@dataclass(frozen=True)
class Verdict:
    logit: float
    # For each sentence, the probability that a good reply quotes it.
    sentences: tuple[float, ...]


class Judge:
    def __init__(self, folder: Path, runtime: Runtime, tokenizer_of: Embedder | None = None) -> None:
        """A multilingual tokenizer takes 300 MB, so one with the same vocabulary can be borrowed."""
        tokenizer = tokenizer_of.tokenizer if tokenizer_of else None
        self._lock = tokenizer_of.lock if tokenizer_of else threading.RLock()
        description = json.loads((folder / "judge.json").read_text())
        with loading(description["base_model"]):
            self._network = JudgeNetwork(description["base_model"], description["question_first"], tokenizer)
        adapted = get_peft_model(self._network.encoder, LoraConfig(**description["lora"]))
        set_peft_model_state_dict(adapted, load_file(folder / "adapter.safetensors"))
        self._network.encoder = adapted.merge_and_unload()
        self._network.heads.load_state_dict(load_file(folder / "heads.safetensors"))
        self._network.heads.to(runtime.device)
        fix_positions(self._network.encoder)
        runtime.prepare(self._network.encoder)

    def judge(self, pairs: Sequence[Pair]) -> list[Verdict]:
        with self._lock, torch.inference_mode():
            logits, sentence_logits = self._network(pairs)
        rows = zip(pairs, logits.tolist(), sentence_logits.sigmoid().tolist(), strict=True)
        return [Verdict(logit, tuple(shares[: len(pair.sentences)])) for pair, logit, shares in rows]

    def is_name(self, word: str) -> bool:
        """Whether the model knows this word only with a capital. Customers' own capitals say little."""
        with self._lock:
            lower, capitalised = (self._network.tokenizer.tokenize(form) for form in (word, word.title()))
        return len(capitalised) == 1 < len(lower)
