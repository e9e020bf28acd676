"""Fetches and loads the default models, with little time and memory."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download
from safetensors import safe_open

from app.inference.catalogue import FILES, REVISIONS
from app.inference.int8 import Int8Embedding
from app.inference.runtime import Runtime

_CONFIG, _WEIGHTS = "config.json", "model.safetensors"
_ROWS_AT_A_TIME = 4096


def model_folder(name: str) -> Path:
    """Revisions are pinned, so files that are already here cost no request."""
    paths = [
        hf_hub_download(name, file, revision=REVISIONS[name]) for file in (*FILES[name], _CONFIG, _WEIGHTS)
    ]
    return Path(paths[0]).parent


def load_model(kind: Any, name: str, runtime: Runtime) -> Any:
    """`kind` is its class. Most of a model is its vocabulary, which is never held whole at full size."""
    folder = model_folder(name)
    config = kind.config_class.from_pretrained(folder, vocab_size=2)
    with safe_open(folder / _WEIGHTS, "pt") as file:
        keys = file.keys()
        vocabulary = next(key for key in keys if key.endswith("word_embeddings.weight"))
        weights = {key: file.get_tensor(key) for key in keys if key != vocabulary}
        weights[vocabulary] = file.get_slice(vocabulary)[: config.vocab_size]
    model = kind.from_pretrained(None, config=config, state_dict=weights, dtype=torch.float32)
    model.set_input_embeddings(_vocabulary(folder / _WEIGHTS, vocabulary, runtime))
    return model


@cache  # Two adapters of one model share it.
def _vocabulary(path: Path, key: str, runtime: Runtime) -> torch.nn.Module:
    with safe_open(path, "pt") as file:
        if runtime.precision == "fp32":
            exact: torch.nn.Module = torch.nn.Embedding.from_pretrained(file.get_tensor(key).float())
            return exact
        shape = file.get_slice(key).get_shape()
    return Int8Embedding(shape, _blocks(path, key, shape[0]))


def _blocks(path: Path, key: str, rows: int) -> Iterator[torch.Tensor]:
    for start in range(0, rows, _ROWS_AT_A_TIME):
        # What has been read of a mapped file stays in memory until it is closed.
        with safe_open(path, "pt") as file:
            yield file.get_slice(key)[start : min(rows, start + _ROWS_AT_A_TIME)].float()
