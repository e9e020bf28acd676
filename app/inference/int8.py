"""Layers in 8-bit integers, which give the same results on every CPU.

Rounding to eight bits magnifies a difference in a float's last bit, layer by layer, until it tips decisions.
So products are sums of whole numbers, which are exact. The rest is either single arithmetic operations, which
every CPU rounds alike, or float64, whose last bit is too small to move a rounding.
"""

import warnings
from collections.abc import Callable, Iterable, Sequence

import torch
from torch import Tensor, nn

# Seven-bit weights cannot overflow the 16-bit sums of a CPU without VNNI, so inputs keep all eight bits.
_WEIGHT_RANGE, _INPUT_RANGE = 63, 127
# Abramowitz and Stegun's formula 26.2.18 for the normal distribution, highest power first.
_NORMAL_TAIL = (0.019527, 0.000344, 0.115194, 0.196854)


class Int8Linear(nn.Module):
    """Scales each token on its own.

    PyTorch's dynamic quantization has one scale for a whole batch. A few tokens are far larger than the
    rest, which are then rounded away: some models' vectors keep a cosine of only 0.7 with the exact ones.
    """

    def __init__(self, exact: nn.Linear) -> None:
        super().__init__()
        weight = exact.weight.detach().float()
        scales = (weight.abs().amax(1) / _WEIGHT_RANGE).clamp(min=1e-8)
        self._multiply = _integer_product((weight / scales[:, None]).round(), scales)
        self._bias = torch.zeros(len(weight)) if exact.bias is None else exact.bias.detach().float().clone()

    def forward(self, tokens: Tensor) -> Tensor:
        narrow = tokens.float()
        scales = narrow.abs().amax(-1, keepdim=True).clamp_(min=1e-6).mul_(1 / _INPUT_RANGE)
        return self._multiply((narrow / scales).round_()).mul_(scales).add_(self._bias).to(tokens.dtype)


def has_int8_kernels() -> bool:
    return torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")


def _integer_product(weight: Tensor, scales: Tensor) -> Callable[[Tensor], Tensor]:
    """Weights and tokens are whole numbers held as float32, in which their sums are exact too."""
    if not has_int8_kernels():
        return lambda tokens: nn.functional.linear(tokens, weight).mul_(scales)
    with warnings.catch_warnings(action="ignore"):  # Deprecated; pyproject.toml caps torch for it.
        zeros = torch.zeros(len(weight), dtype=torch.long)
        quantized = torch.quantize_per_channel(
            weight * scales[:, None], scales.double(), zeros, 0, torch.qint8
        )
    packed = torch.ops.quantized.linear_prepack(quantized, None)
    multiply = torch.ops.quantized.linear_with_input_q_dq_qweight_dq_output_fp32
    return lambda tokens: multiply(tokens, 1.0, _INPUT_RANGE + 1, packed)


class ArithmeticGelu(nn.Module):
    """Within 0.001 of GELU, whose own kernels differ between CPUs in float32 and are slow in float64."""

    def forward(self, values: Tensor) -> Tensor:
        size = values.abs()
        tail = size * _NORMAL_TAIL[0]
        for coefficient in _NORMAL_TAIL[1:]:
            tail.add_(coefficient).mul_(size)
        tail.add_(1).mul_(tail).mul_(tail)
        return values.relu().sub_(size.div_(tail), alpha=0.5)


class Int8Embedding(nn.Module):
    """A vocabulary table at a quarter of the size. In a multilingual model it is most of the weights."""

    def __init__(self, shape: Sequence[int], blocks: Iterable[Tensor]) -> None:
        super().__init__()
        self.rows = nn.Buffer(torch.empty(*shape, dtype=torch.int8))
        self.scales = nn.Buffer(torch.empty(shape[0], 1))
        start = 0
        for block in blocks:
            rows, scales = slice(start, start + len(block)), (block.abs().amax(1, True) / 127).clamp(min=1e-8)
            self.rows[rows], self.scales[rows], start = (block / scales).round(), scales, rows.stop

    def forward(self, ids: Tensor) -> Tensor:
        return self.rows[ids] * self.scales[ids]


def use_int8_layers(model: nn.Module) -> None:
    for name, module in list(model.named_modules()):
        if isinstance(module, nn.Linear):
            model.set_submodule(name, Int8Linear(module))
        elif isinstance(module, nn.GELU):
            model.set_submodule(name, ArithmeticGelu())
    # This also copies each weight. One left in the mapped file would keep all of the file in memory.
    model.double()
