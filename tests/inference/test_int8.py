import json
import os
import subprocess
import sys

import pytest
import torch

from app.inference import catalogue
from app.inference.embedder import Embedder
from app.inference.int8 import ArithmeticGelu, Int8Linear
from app.inference.runtime import Runtime
from tests.inference import scores


def test_one_huge_token_does_not_round_the_others_away():
    torch.manual_seed(0)
    exact = torch.nn.Linear(64, 32)
    tokens = torch.randn(5, 64) * torch.tensor([[1000.0], [1], [1], [1], [0]])
    with torch.inference_mode():
        torch.testing.assert_close(Int8Linear(exact)(tokens)[1:], exact(tokens)[1:], atol=0.05, rtol=0)


def test_vectors_survive_reduced_precision():
    texts = ["can i send a teapot back", "Gift vouchers are valid for 18 months."]
    exact, rounded = (
        Embedder.adapted(catalogue.EMBEDDER_ADAPTER, Runtime("cpu", precision)).embed(texts)
        for precision in ("fp32", "int8")
    )
    assert (exact * rounded).sum(1).min() > 0.99


def test_the_arithmetic_gelu_is_close_to_the_true_one():
    values = torch.cat([torch.linspace(-8, 8, 2001), torch.tensor([-1e4, 1e4])])
    torch.testing.assert_close(ArithmeticGelu()(values), torch.nn.functional.gelu(values), atol=1e-3, rtol=0)


def test_the_default_gives_the_same_scores_without_this_cpus_vector_instructions(models):
    """The other process multiplies as ARM does, with no int8 kernel."""
    plain = {"ATEN_CPU_CAPABILITY": "default", "ONEDNN_MAX_CPU_ISA": "SSE41", "MKL_CBWR": "COMPATIBLE"}
    printed = subprocess.check_output([sys.executable, scores.__file__], env=os.environ | plain)
    own = scores.scores(models.embedder, models.judge, models.names)
    assert own == pytest.approx(json.loads(printed), abs=1e-5)


def test_a_vector_does_not_depend_on_the_texts_beside_it(models):
    embed = models.embedder.embed
    assert embed(scores.SENTENCES)[0] == pytest.approx(embed(scores.SENTENCES[:1])[0], abs=1e-6)
