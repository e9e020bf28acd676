"""Merges a shipped LoRA adapter into its base model."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from peft import LoraConfig, get_peft_model, set_peft_model_state_dict
from safetensors.torch import load_file


def merged(stock: Any, folder: Path, lora: Mapping[str, Any]) -> Any:
    adapted = get_peft_model(stock, LoraConfig(**lora))
    set_peft_model_state_dict(adapted, load_file(folder / "adapter.safetensors"))
    for name, module in adapted.named_modules():
        if name.endswith(("lora_A", "lora_B")):
            module.double()  # Or the merged weights' last bits would depend on the CPU.
    return adapted.merge_and_unload()
