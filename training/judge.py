"""Fine-tunes a judge: a LoRA adapter on a hub model, with two small heads."""

import json
import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch
from peft import LoraConfig, get_peft_model
from safetensors.torch import save_file
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from training.judge_network import JudgeNetwork
from training.lora import BATCH, Trainer, save_adapter, upper_layers
from training.pairs import Example, Question

_LEARNING_RATE = 6e-4
_SENTENCE_WEIGHT = 0.5
_ADAPTED = upper_layers(3)


@dataclass(frozen=True)
class Recipe:
    name: str
    base_model: str
    question_first: bool
    rank: int
    # The second pass sees this share of the questions again: those that the first found hardest.
    second_pass: float


def train_judge(recipe: Recipe, questions: Sequence[Question], folder: Path, seed: int) -> None:
    torch.manual_seed(seed)
    rng = random.Random(seed)
    network = JudgeNetwork(recipe.base_model, recipe.question_first)
    lora = LoraConfig(r=recipe.rank, lora_alpha=2 * recipe.rank, target_modules=_ADAPTED)
    network.encoder = get_peft_model(network.encoder, lora)
    network.eval()  # Dropout slows a CPU and, over two passes, does not help.
    first = [_examples(question, 0, rng) for question in questions]
    planned = sum(map(len, first)) * (1 + recipe.second_pass) / BATCH
    trainer = Trainer(
        network, partial(_losses, network), partial(_length, network), planned, _LEARNING_RATE, rng
    )
    losses = trainer.run([example for examples in first for example in examples], f"{recipe.name}, pass 1")
    _save(network, recipe, folder)
    hardness = [max(losses[example] for example in examples) * rng.uniform(0.2, 1) for examples in first]
    hardest = sorted(range(len(questions)), key=lambda i: -hardness[i])[
        : int(recipe.second_pass * len(questions))
    ]
    trainer.run([e for i in hardest for e in _examples(questions[i], 1, rng)], f"{recipe.name}, pass 2")
    _save(network, recipe, folder)


def _examples(question: Question, turn: int, rng: random.Random) -> list[Example]:
    """Most questions are seen both as a yes and as a no, so their style cannot give the label away."""
    wanted = rng.random() < (0.75 if question.own.answers else 0.15)
    return [question.own, *question.confusable[turn : turn + wanted]]


def _losses(network: JudgeNetwork, batch: Sequence[Example]) -> tuple[torch.Tensor, torch.Tensor]:
    passage_logits, sentence_logits = network([example.pair for example in batch])
    answers = torch.tensor([float(example.answers) for example in batch])
    losses = cross_entropy(passage_logits, answers, reduction="none")
    return losses, _SENTENCE_WEIGHT * _sentence_loss(batch, sentence_logits)


def _length(network: JudgeNetwork, example: Example) -> int:
    pair = example.pair
    return len(network.tokenizer.tokenize(" ".join([pair.question, pair.context, *pair.sentences]).lower()))


def _sentence_loss(batch: Sequence[Example], logits: torch.Tensor) -> torch.Tensor:
    total = logits.new_zeros(())
    for example, row in zip(batch, logits, strict=True):
        count = len(example.pair.sentences)
        if example.quoted and count > 1:
            total = total + cross_entropy(
                row[:count], torch.tensor([float(i in example.quoted) for i in range(count)])
            )
    return total / len(batch)


def _save(network: JudgeNetwork, recipe: Recipe, folder: Path) -> None:
    save_adapter(network.encoder, folder)
    save_file(network.heads.state_dict(), folder / "heads.safetensors")
    lora = {"r": recipe.rank, "lora_alpha": 2 * recipe.rank, "target_modules": _ADAPTED}
    description = {"base_model": recipe.base_model, "question_first": recipe.question_first, "lora": lora}
    (folder / "judge.json").write_text(json.dumps(description, indent=2) + "\n")
