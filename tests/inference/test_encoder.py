import pytest
import torch
from sentence_transformers import SentenceTransformer
from transformers import AutoModel, AutoTokenizer

from app.inference import catalogue
from app.inference.adapter import merged
from app.inference.embedder import Embedder
from app.inference.encoder import Encoder
from app.inference.runtime import Runtime
from training.relative_attention import use_relative_attention

TEXTS = ["Short.", " ".join(map(str, range(300))), "¿Cuánto  cuesta, señor? 3,95 €"]


@torch.inference_mode()
def test_deberta_gives_the_stock_states_in_training_and_in_use():
    name = catalogue.VERIFIER_BASE
    model, tokenizer = (
        AutoModel.from_pretrained(name, dtype=torch.float32).eval(),
        AutoTokenizer.from_pretrained(name),
    )
    batch = tokenizer(TEXTS, padding=True, return_tensors="pt")
    is_text = batch["attention_mask"].bool()
    stock = model(**batch).last_hidden_state
    use_relative_attention(model)
    torch.testing.assert_close(model(**batch).last_hidden_state[is_text], stock[is_text], atol=1e-3, rtol=0)
    encoder, ids = Encoder(model), tokenizer(TEXTS)["input_ids"]
    torch.testing.assert_close(torch.cat(encoder(ids)), stock[is_text], atol=1e-3, rtol=0)
    torch.testing.assert_close(torch.cat(encoder(ids, firsts=True)), stock[:, 0], atol=1e-3, rtol=0)


def test_vectors_equal_the_stock_models():
    model = SentenceTransformer(catalogue.EMBEDDER, model_kwargs={"dtype": torch.float32})
    merged(model.transformers_model, catalogue.EMBEDDER_ADAPTER)
    stock = model.encode(TEXTS, normalize_embeddings=True)
    ours = Embedder.adapted(catalogue.EMBEDDER_ADAPTER, Runtime("cpu", "fp32"))
    assert ours.embed(TEXTS) == pytest.approx(stock, abs=1e-4)
