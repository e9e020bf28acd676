"""Fine-tuning with a LoRA adapter, shared by every model that is trained here."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, Generic, TypeVar

import torch
from peft import get_peft_model_state_dict
from safetensors.torch import save_file
from torch import Tensor, nn

Example = TypeVar("Example")

BATCH = 16
_REPORT_EVERY = 50
_WARM_UP = 0.04


def upper_layers(lowest: int) -> str:
    """The lowest layers need no adapting, and the backward pass can stop above them."""
    numbers = "|".join(map(str, range(lowest, 12)))
    return rf"encoder\.layer\.({numbers})\..*(query|key|value|_proj|dense)"


class Trainer(Generic[Example]):
    def __init__(
        self,
        network: nn.Module,
        losses: Callable[[Sequence[Example]], tuple[Tensor, Tensor]],
        length: Callable[[Example], int],
        planned_steps: float,
        learning_rate: float,
        rng: random.Random,
    ) -> None:
        """`losses` gives each example's loss, and any further loss of the batch."""
        self._losses, self._length, self._rng = losses, length, rng
        self._weights = [p for p in network.parameters() if p.requires_grad]
        self._optimiser = torch.optim.AdamW(self._weights, learning_rate, fused=True)
        self._schedule = torch.optim.lr_scheduler.LambdaLR(
            self._optimiser,
            lambda step: max(0.02, min((step + 1) / (_WARM_UP * planned_steps), 1 - step / planned_steps)),
        )

    def run(self, examples: Sequence[Example], label: str) -> dict[Example, float]:
        """One pass. Returns each example's loss from just before it was learnt."""
        seen: dict[Example, float] = {}
        batches = self._batches(examples)
        for step, batch in enumerate(batches, 1):
            losses, further = self._losses(batch)
            (losses.mean() + further).backward()
            torch.nn.utils.clip_grad_norm_(self._weights, 1.0)
            self._optimiser.step()
            self._schedule.step()
            self._optimiser.zero_grad()
            seen.update(zip(batch, losses.tolist(), strict=True))
            if step % _REPORT_EVERY == 0:
                recent = fmean(list(seen.values())[-_REPORT_EVERY * BATCH :])
                print(f"{label}: step {step} of {len(batches)}, loss {recent:.3f}", flush=True)
        return seen

    def _batches(self, examples: Sequence[Example]) -> list[list[Example]]:
        """Batches of about one length, so that little of the work is padding."""
        ordered = sorted(examples, key=lambda example: self._length(example) + self._rng.uniform(0, 4))
        batches = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
        self._rng.shuffle(batches)
        return batches


def save_adapter(adapted: Any, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    weights = {name: weight.half() for name, weight in get_peft_model_state_dict(adapted).items()}
    save_file(weights, folder / "adapter.safetensors")
