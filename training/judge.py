"""Fine-tunes a judge: a LoRA adapter on a hub model, with two small heads."""

import json
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import torch
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict
from safetensors.torch import save_file
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from app.inference.calibration import Calibration
from app.inference.judge_network import JudgeNetwork
from training.pairs import Example, Question

_BATCH = 16
_REPORT_EVERY = 100
_LEARNING_RATE = 6e-4
_WARM_UP = 0.04
_SENTENCE_WEIGHT = 0.5
# The lowest layers need no adapting, and the backward pass can stop above them.
_ADAPTED = r"encoder\.layer\.([3-9]|1[01])\..*(query|key|value|_proj|dense)"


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
    planned = sum(map(len, first)) * (1 + recipe.second_pass) / _BATCH
    trainer = _Trainer(network, planned, rng)
    losses = trainer.run([example for examples in first for example in examples], f"{recipe.name}, pass 1")
    _save(network, recipe, folder)
    hardness = [max(losses[example] for example in examples) * rng.uniform(0.2, 1) for examples in first]
    hardest = sorted(range(len(questions)), key=lambda i: -hardness[i])[
        : int(recipe.second_pass * len(questions))
    ]
    trainer.run([e for i in hardest for e in _examples(questions[i], 1, rng)], f"{recipe.name}, pass 2")
    _save(network, recipe, folder)


def _examples(question: Question, visit: int, rng: random.Random) -> list[Example]:
    """Most questions are seen both as a yes and as a no, so their style cannot give the label away."""
    wanted = rng.random() < (0.75 if question.own.answers else 0.15)
    return [question.own, *question.confusable[visit : visit + wanted]]


class _Trainer:
    def __init__(self, network: JudgeNetwork, planned_steps: float, rng: random.Random) -> None:
        self._network, self._rng = network, rng
        self._weights = [p for p in network.parameters() if p.requires_grad]
        self._optimiser = torch.optim.AdamW(self._weights, _LEARNING_RATE, fused=True)
        self._schedule = torch.optim.lr_scheduler.LambdaLR(
            self._optimiser,
            lambda step: max(0.02, min((step + 1) / (_WARM_UP * planned_steps), 1 - step / planned_steps)),
        )

    def run(self, examples: Sequence[Example], label: str) -> dict[Example, float]:
        """One pass. Returns each example's loss from just before it was learnt."""
        seen: dict[Example, float] = {}
        batches = self._batches(examples)
        for step, batch in enumerate(batches, 1):
            passage_logits, sentence_logits = self._network([example.pair for example in batch])
            answers = torch.tensor([float(example.answers) for example in batch])
            losses = cross_entropy(passage_logits, answers, reduction="none")
            (losses.mean() + _SENTENCE_WEIGHT * _sentence_loss(batch, sentence_logits)).backward()
            torch.nn.utils.clip_grad_norm_(self._weights, 1.0)
            self._optimiser.step()
            self._schedule.step()
            self._optimiser.zero_grad()
            seen.update(zip(batch, losses.tolist(), strict=True))
            if step % _REPORT_EVERY == 0:
                recent = fmean(list(seen.values())[-_REPORT_EVERY * _BATCH :])
                print(f"{label}: step {step} of {len(batches)}, loss {recent:.3f}", flush=True)
        return seen

    def _batches(self, examples: Sequence[Example]) -> list[list[Example]]:
        """Batches of about one length, so that little of the work is padding."""

        def length(example: Example) -> float:
            pair = example.pair
            text = " ".join([pair.question, pair.context, *pair.sentences]).lower()
            return len(self._network.tokenizer.tokenize(text)) + self._rng.uniform(0, 4)

        ordered = sorted(examples, key=length)
        batches = [ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH)]
        self._rng.shuffle(batches)
        return batches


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
    folder.mkdir(parents=True, exist_ok=True)
    adapter = {name: weight.half() for name, weight in get_peft_model_state_dict(network.encoder).items()}
    save_file(adapter, folder / "adapter.safetensors")
    save_file(network.heads.state_dict(), folder / "heads.safetensors")
    lora = {"r": recipe.rank, "lora_alpha": 2 * recipe.rank, "target_modules": _ADAPTED}
    description = {"base_model": recipe.base_model, "question_first": recipe.question_first, "lora": lora}
    (folder / "judge.json").write_text(json.dumps(description, indent=2) + "\n")
    Calibration().save(folder)
