"""Fine-tunes the entailment model on policy sentences, where the stock one misses swapped figures."""

import json
import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from sklearn.feature_extraction.text import TfidfVectorizer
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from app.inference import catalogue
from app.inference.catalogue import REVISIONS
from training.corpus import DATA
from training.lora import Trainer, batches_by_length, mixed_precision, save_adapter, with_adapter
from training.relative_attention import use_relative_attention

_BASE_MODEL = catalogue.VERIFIER_BASE
_BATCH = 16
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
    model.requires_grad_(False)
    model.deberta = with_adapter(model.deberta, _RANK, _LOWEST_ADAPTED)
    model.eval()

    def losses(batch: Sequence[_Example]) -> tuple[torch.Tensor, torch.Tensor]:
        pairs = [(example.passage, example.sentence) for example in batch]
        with mixed_precision():
            logits = model(**tokenizer(pairs, padding=True, return_tensors="pt")).logits.float()
        odds = logits[:, entailment] - logits[:, others].logsumexp(-1)
        wanted = torch.tensor([float(example.is_supported) for example in batch])
        return cross_entropy(odds, wanted, reduction="none"), torch.zeros(())

    def length(example: _Example) -> int:
        return len(tokenizer.tokenize(f"{example.passage} {example.sentence}"))

    examples = _examples(random.Random(seed))
    trainer = Trainer(model, len(examples) * (1 + _SECOND_PASS) / _BATCH, _LEARNING_RATE, "Verifier")
    rng = random.Random(seed)
    seen = trainer.run(batches_by_length(examples, length, _BATCH, rng), losses)
    hardest = sorted(seen, key=lambda example: -seen[example])[: int(_SECOND_PASS * len(seen))]
    trainer.run(batches_by_length(hardest, length, _BATCH, rng), losses)
    save_adapter(model.deberta, _BASE_MODEL, catalogue.VERIFIER)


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
