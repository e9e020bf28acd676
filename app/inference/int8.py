"""Layers in 8-bit integers, for CPUs."""

import warnings

import torch
from torch import Tensor, nn

# Seven-bit weights cannot overflow the 16-bit sums of a CPU without VNNI, so inputs keep all eight bits.
_WEIGHT_RANGE = 63


class Int8Linear(nn.Module):
    """Scales each token on its own.

    PyTorch's dynamic quantization has one scale for a whole batch. A few tokens are far larger than the
    rest, which are then rounded away: mpnet's vectors keep a cosine of only 0.7 with the exact ones.
    """

    def __init__(self, exact: nn.Linear) -> None:
        super().__init__()
        weight = exact.weight.detach()
        scales = (weight.abs().amax(1) / _WEIGHT_RANGE).clamp(min=1e-8).double()
        with warnings.catch_warnings(action="ignore"):  # Deprecated; pyproject.toml caps torch for it.
            rounded = torch.quantize_per_channel(
                weight, scales, scales.new_zeros(len(weight)).long(), 0, torch.qint8
            )
        self._packed = torch.ops.quantized.linear_prepack(rounded, None)
        self._bias = torch.zeros(len(weight)) if exact.bias is None else exact.bias.detach().clone()

    def forward(self, tokens: Tensor) -> Tensor:
        scales = tokens.abs().amax(-1, keepdim=True).clamp_(min=1e-6)
        product = torch.ops.quantized.linear_dynamic(tokens / scales, self._packed, False)
        return torch.addcmul(self._bias, product, scales, out=product)


class Int8Embedding(nn.Module):
    """A vocabulary table at a quarter of the size. In a multilingual model it is most of the weights."""

    def __init__(self, exact: nn.Embedding) -> None:
        super().__init__()
        blocks = exact.weight.detach().split(4096)  # In blocks, so that no second full-size table is made.
        scales = [(block.abs().amax(1, keepdim=True) / 127).clamp(min=1e-8) for block in blocks]
        self.rows = nn.Buffer(torch.empty_like(exact.weight, dtype=torch.int8))
        self.scales = nn.Buffer(torch.cat(scales))
        for rows, block, scale in zip(self.rows.split(4096), blocks, scales, strict=True):
            rows.copy_((block / scale).round())

    def forward(self, ids: Tensor) -> Tensor:
        return self.rows[ids] * self.scales[ids]


def use_int8_layers(model: nn.Module) -> None:
    for name, module in list(model.named_modules()):
        if isinstance(module, nn.Linear):
            model.set_submodule(name, Int8Linear(module))


def use_int8_vocabulary(model: nn.Module) -> None:
    for name, module in list(model.named_modules()):
        if isinstance(module, nn.Embedding) and name.endswith("word_embeddings"):
            model.set_submodule(name, Int8Embedding(module))
