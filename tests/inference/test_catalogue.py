import json
import re

import numpy as np
import pytest
from sentence_transformers import SentenceTransformer

from app.errors import SetupError
from app.inference import catalogue
from app.inference.embedder import Embedder
from app.inference.name_tagger import NameTagger
from app.inference.runtime import Runtime
from app.retrieval import dense
from tests.helpers import OTHER_EMBEDDER


def test_every_model_is_pinned():
    named = {value for name, value in vars(catalogue).items() if name.isupper() and isinstance(value, str)}
    described = catalogue.WEIGHTS.glob("*/adapter.json")
    bases = {json.loads(path.read_text())["base_model"] for path in described}
    assert named | bases == catalogue.REVISIONS.keys()
    assert all(re.fullmatch("[0-9a-f]{40}", revision) for revision in catalogue.REVISIONS.values())


def test_the_pinned_revision_is_the_one_asked_for(monkeypatch):
    monkeypatch.setitem(catalogue.REVISIONS, catalogue.EMBEDDER, "0" * 40)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(SetupError, match="could not be loaded"):
        Embedder.adapted(catalogue.EMBEDDER_ADAPTER, Runtime.choose())


def test_a_model_that_is_here_is_loaded_without_a_request(models, monkeypatch):
    monkeypatch.setattr("socket.socket.connect", lambda *_: pytest.fail("It went to the network."))
    assert NameTagger(Runtime.choose()).people("Ask Ngozi Okafor.")


def test_a_model_replaced_in_its_folder_gets_vectors_of_its_own(tmp_path):
    def key():
        return Embedder.published(str(tmp_path / "model"), Runtime.choose()).cache_key

    model = SentenceTransformer(OTHER_EMBEDDER)
    model.save(str(tmp_path / "model"), create_model_card=False)
    first = key()
    assert key() == first
    list(model.parameters())[-1].data += 1
    model.save(str(tmp_path / "model"), create_model_card=False)
    assert key() != first
    (tmp_path / "model" / "model.safetensors").write_bytes(b"half a file")
    with pytest.raises(SetupError, match="could not be loaded"):
        key()


@pytest.mark.parametrize("rows", [0, 3, 200])
def test_search_without_faiss_as_on_macos_finds_the_same(monkeypatch, rows):
    query, *vectors = np.random.default_rng(0).normal(size=(rows + 1, 16)).astype(np.float32)
    index = dense.DenseIndex(np.array(vectors, np.float32).reshape(-1, 16))
    with_faiss = index.nearest(query, 30)
    monkeypatch.setattr(dense, "_USES_FAISS", False)
    monkeypatch.delattr(dense, "faiss", raising=False)
    assert (index.nearest(query, 30), len(with_faiss)) == (with_faiss, min(rows, 30))
