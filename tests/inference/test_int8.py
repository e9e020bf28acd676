import torch

from app.inference import catalogue
from app.inference.embedder import Embedder
from app.inference.int8 import Int8Linear
from app.inference.runtime import Runtime


def test_one_huge_token_does_not_round_the_others_away():
    torch.manual_seed(0)
    exact = torch.nn.Linear(64, 32)
    tokens = torch.randn(5, 64) * torch.tensor([[1000.0], [1], [1], [1], [0]])
    with torch.inference_mode():
        torch.testing.assert_close(Int8Linear(exact)(tokens)[1:], exact(tokens)[1:], atol=0.05, rtol=0)


def test_vectors_survive_reduced_precision():
    texts = ["can i send a teapot back", "Gift vouchers are valid for 18 months."]
    exact, rounded = (
        Embedder(catalogue.ENGLISH_EMBEDDER, Runtime("cpu", precision)).embed(texts)
        for precision in ("fp32", "int8")
    )
    assert (exact * rounded).sum(1).min() > 0.99
