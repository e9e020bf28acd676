import pytest
import torch
from sentence_transformers import CrossEncoder

from app.inference import catalogue
from app.inference.reranker import Reranker
from app.inference.runtime import Runtime


@pytest.mark.parametrize(("precision", "error"), [("fp32", 0.001), ("int8", 0.4), ("bf16", 0.4)])
def test_scores_equal_the_stock_models(precision, error):
    question, passages = "when do vouchers expire", ["Vouchers last a year.", "Tea.", "We ship fast. " * 20]
    stock = CrossEncoder(catalogue.RERANKER, activation_fn=torch.nn.Identity())
    expected = stock.predict([(question, passage) for passage in passages]).tolist()
    scores = Reranker(catalogue.RERANKER, Runtime("cpu", precision)).score(question, passages)
    assert scores == pytest.approx(expected, abs=error)
