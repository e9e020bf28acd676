"""Where and at what precision the models run."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, Self

import httpx
import torch
import transformers
from huggingface_hub import constants as hub

from app.errors import SetupError
from app.inference.executor import InferenceExecutor
from app.inference.int8 import use_int8_layers
from app.inference.memory import release_free_memory

Precision = Literal["fp32", "bf16", "int8"]

_PROBE_SECONDS = 10


@dataclass(frozen=True)
class Runtime:
    device: str
    precision: Precision

    @classmethod
    def choose(cls, device: str = "auto", precision: Precision | Literal["auto"] = "auto") -> Self:
        if device == "auto":
            device = "cuda" if torch.cuda.is_available() else "cpu"
        elif device == "cuda" and not torch.cuda.is_available():
            raise SetupError("NOVA_DEVICE is cuda, but PyTorch finds no GPU.")
        if precision == "auto":
            precision = "fp32" if device == "cuda" else "int8"
        elif precision == "int8" and device == "cuda":
            raise SetupError("NOVA_PRECISION=int8 works only with NOVA_DEVICE=cpu.")
        return cls(device, precision)

    def executor(self) -> InferenceExecutor:
        return InferenceExecutor(torch.get_num_threads(), _use_cores)

    def prepare(self, *parts: torch.nn.Module) -> None:
        """Ready a model for inference, in place."""
        model = torch.nn.ModuleList(parts).eval().to(self.device)
        if self.precision == "bf16":
            model.to(torch.bfloat16)
        elif self.precision == "int8":
            use_int8_layers(model)
        release_free_memory()


def _use_cores(count: int) -> None:
    # Reading first also sets up this thread, which would otherwise later take whatever count was set last.
    if torch.get_num_threads() != count:
        torch.set_num_threads(count)


def stay_offline_if_unreachable() -> None:
    """Otherwise every file of every model is retried for minutes before its downloaded copy is used."""
    try:
        if not hub.HF_HUB_OFFLINE:
            httpx.head(hub.ENDPOINT, timeout=_PROBE_SECONDS)
    except httpx.TransportError:
        hub.HF_HUB_OFFLINE = True


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Load a model quietly, and name it if that fails."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        yield
    except Exception as error:  # Each library has errors of its own for a damaged file.
        cause = str(error).strip().split("\n")[0]
        raise SetupError(f"The model {name} could not be loaded: {cause}") from error
