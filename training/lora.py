"""Fine-tuning with a LoRA adapter, shared by every model that is trained here."""

import json
import random
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from statistics import fmean
from typing import Any, TypeVar

import torch
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict
from peft.tuners.lora import LoraLayer
from safetensors.torch import save_file
from torch import Tensor, nn

from app.inference.adapter import DESCRIPTION, WEIGHTS

Example = TypeVar("Example")

_REPORT_EVERY = 100
_WARM_UP = 0.04
# It is several times faster on a CPU that has it, and far slower on one that has not.
_HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()


def with_adapter(stock: Any, rank: int, lowest_layer: int = 0) -> Any:
    """The backward pass stops above the layers that are not adapted."""
    numbers = "|".join(map(str, range(lowest_layer, stock.config.num_hidden_layers)))
    modules = rf"encoder\.layer\.({numbers})\..*(query|key|value|_proj|dense)"
    adapted = get_peft_model(stock, LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=modules))
    if _HAS_BFLOAT16:  # A fifth of a step would go on conversions.
        for weight in (weight for weight in adapted.parameters() if not weight.requires_grad):
            weight.data = weight.data.bfloat16()
        for layer in (module for module in adapted.modules() if isinstance(module, LoraLayer)):
            layer.cast_input_dtype_enabled = False
    # Dropout slows a CPU and, over so few passes, does not help.
    return adapted.eval()


def mixed_precision() -> AbstractContextManager[Any]:
    return torch.autocast("cpu", enabled=_HAS_BFLOAT16)


class Trainer:
    def __init__(self, network: nn.Module, planned_steps: float, learning_rate: float, name: str) -> None:
        self._name, self._planned_steps = name, round(planned_steps)
        self._losses: list[float] = []
        self._weights = [p for p in network.parameters() if p.requires_grad]
        self._optimiser = torch.optim.AdamW(self._weights, learning_rate, fused=True)
        self._schedule = torch.optim.lr_scheduler.LambdaLR(
            self._optimiser,
            lambda step: max(0.02, min((step + 1) / (_WARM_UP * planned_steps), 1 - step / planned_steps)),
        )

    def step(self, loss: Tensor) -> None:
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self._weights, 1.0)
        self._optimiser.step()
        self._schedule.step()
        self._optimiser.zero_grad()
        self._losses.append(loss.item())
        if (steps := len(self._losses)) % _REPORT_EVERY == 0:
            recent = fmean(self._losses[-_REPORT_EVERY:])
            print(f"{self._name}: step {steps} of about {self._planned_steps}, loss {recent:.3f}", flush=True)

    def run(
        self,
        batches: Sequence[Sequence[Example]],
        losses: Callable[[Sequence[Example]], tuple[Tensor, Tensor]],
    ) -> dict[Example, float]:
        """One pass. `losses` gives each example's loss, and any further loss of the batch.

        Returns each example's loss from just before it was learnt.
        """
        seen: dict[Example, float] = {}
        for batch in batches:
            each, further = losses(batch)
            self.step(each.mean() + further)
            seen.update(zip(batch, each.tolist(), strict=True))
        return seen


def batches_by_length(
    examples: Sequence[Example], length: Callable[[Example], int], size: int, rng: random.Random
) -> list[list[Example]]:
    """Batches of about one length, so that little of the work is padding."""
    ordered = sorted(examples, key=lambda example: length(example) + rng.uniform(0, 4))
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    rng.shuffle(batches)
    return batches


def save_adapter(adapted: Any, base_model: str, folder: Path, strength: float = 1.0) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    weights = {name: weight.half() for name, weight in get_peft_model_state_dict(adapted).items()}
    save_file(weights, folder / WEIGHTS)
    config = adapted.peft_config["default"]
    alpha = round(strength * config.lora_alpha)
    lora = {"r": config.r, "lora_alpha": alpha, "target_modules": config.target_modules}
    (folder / DESCRIPTION).write_text(json.dumps({"base_model": base_model, "lora": lora}, indent=2) + "\n")
