"""Merges a shipped LoRA adapter into its base model."""

import json
from pathlib import Path
from typing import Any

from peft import LoraConfig, get_peft_model, set_peft_model_state_dict
from safetensors.torch import load_file

DESCRIPTION, WEIGHTS = "adapter.json", "adapter.safetensors"


def merged(stock: Any, folder: Path) -> Any:
    """The stock model itself, changed in place."""
    adapted = get_peft_model(stock, LoraConfig(**json.loads((folder / DESCRIPTION).read_text())["lora"]))
    set_peft_model_state_dict(adapted, load_file(folder / WEIGHTS))
    for name, module in adapted.named_modules():
        if name.endswith(("lora_A", "lora_B")):
            module.double()  # Or the merged weights' last bits would depend on the CPU.
    return adapted.merge_and_unload()
