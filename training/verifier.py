"""Fine-tunes the entailment model on policy sentences, where the stock one misses swapped figures."""

import json
import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from peft import LoraConfig, get_peft_model
from sklearn.feature_extraction.text import TfidfVectorizer
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from app.inference import catalogue
from app.inference.catalogue import REVISIONS
from app.inference.int8 import use_int8_layers
from training.corpus import DATA
from training.judge_network import use_relative_attention
from training.lora import BATCH, Trainer, save_adapter, upper_layers

_BASE_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
_LOWEST_ADAPTED = 6
_RANK = 8
_LEARNING_RATE = 4e-4
_SECOND_PASS = 0.3
_NEIGHBOURS = 3


@dataclass(frozen=True)
class _Example:
    passage: str
    sentence: str
    is_supported: bool


def train_verifier(seed: int) -> None:
    torch.manual_seed(seed)
    tokenizer = AutoTokenizer.from_pretrained(_BASE_MODEL, revision=REVISIONS[_BASE_MODEL])
    model = AutoModelForSequenceClassification.from_pretrained(
        _BASE_MODEL, revision=REVISIONS[_BASE_MODEL], dtype=torch.float32
    )
    entailment = model.config.label2id["entailment"]
    others = [label for label in model.config.id2label if label != entailment]
    use_relative_attention(model.deberta)
    # No gradient reaches these, so they can run as they will in use.
    use_int8_layers(model.deberta.encoder.layer[:_LOWEST_ADAPTED])
    lora = {"r": _RANK, "lora_alpha": 2 * _RANK, "target_modules": upper_layers(_LOWEST_ADAPTED)}
    model.requires_grad_(False)
    model.deberta = get_peft_model(model.deberta, LoraConfig(**lora))
    model.eval()

    def losses(batch: Sequence[_Example]) -> tuple[torch.Tensor, torch.Tensor]:
        pairs = [(example.passage, example.sentence) for example in batch]
        logits = model(**tokenizer(pairs, padding=True, return_tensors="pt")).logits
        odds = logits[:, entailment] - logits[:, others].logsumexp(-1)
        wanted = torch.tensor([float(example.is_supported) for example in batch])
        return cross_entropy(odds, wanted, reduction="none"), torch.zeros(())

    def length(example: _Example) -> int:
        return len(tokenizer.tokenize(f"{example.passage} {example.sentence}"))

    examples = _examples(random.Random(seed))
    steps = len(examples) * (1 + _SECOND_PASS) / BATCH
    trainer = Trainer(model, losses, length, steps, _LEARNING_RATE, random.Random(seed))
    seen = trainer.run(examples, "Verifier, pass 1")
    hardest = sorted(seen, key=lambda example: -seen[example])[: int(_SECOND_PASS * len(seen))]
    trainer.run(hardest, "Verifier, pass 2")
    save_adapter(model.deberta, catalogue.VERIFIER)
    description = {"base_model": _BASE_MODEL, "lora": lora}
    (catalogue.VERIFIER / "verifier.json").write_text(json.dumps(description, indent=2) + "\n")


def _examples(rng: random.Random) -> list[_Example]:
    files = sorted(DATA.glob("claims/*.ndjson"))
    rows = [json.loads(line) for path in files for line in path.read_text("utf-8").splitlines()]
    examples = [
        _Example(row["passage"], sentence, label == "supported")
        for row in rows
        for label in ("supported", "unsupported")
        for sentence in row[label]
    ]
    # Shown only sentences about their own passage, the model learns to pass whatever is not contradicted.
    words = TfidfVectorizer(stop_words="english").fit_transform(row["passage"] for row in rows)
    for position, likeness in enumerate((words @ words.T).toarray()):
        others = [n for n in np.argsort(-likeness, kind="stable") if n != position]
        other = rows[rng.choice(others[:_NEIGHBOURS] if position % 2 else others)]
        examples.append(_Example(other["passage"], rng.choice(rows[position]["supported"]), False))
    return examples
