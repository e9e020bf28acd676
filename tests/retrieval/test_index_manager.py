from dataclasses import replace
from datetime import date

import pytest

from app.inference.embedder import Embedder
from app.inference.runtime import Runtime
from app.knowledge.sources.source import FolderSource
from app.retrieval.indexing import DocumentIndexer
from app.retrieval.manager import IndexManager
from app.storage.database import open_database
from app.storage.embeddings import EmbeddingCache
from tests.helpers import OTHER_EMBEDDER


@pytest.fixture
def cache(tmp_path):
    return EmbeddingCache(open_database(f"sqlite:///{tmp_path}/test.db"))


def edition_of(kb, models, cache):
    return IndexManager(FolderSource(kb), DocumentIndexer(models, cache), date.today).snapshot


def test_a_change_of_model_rebuilds(kb, models, cache):
    edition_of(kb, models, cache)
    other = Embedder.published(OTHER_EMBEDDER, Runtime.choose())
    snapshot = edition_of(kb, replace(models, search_embedder=other), cache)
    assert snapshot.newly_embedded == len(snapshot.passages)
    assert snapshot.indexed["returns.md"].vectors[0] == pytest.approx(
        other.embed([snapshot.indexed["returns.md"].passages[0].text_in_context])[0], abs=1e-3
    )


def test_an_index_holds_only_what_customers_may_see_that_day(kb, models, cache):
    snapshot = edition_of(kb, models, cache)

    def names(day):
        return {passage.document.name for passage in snapshot.index_for(day).passages}

    assert names(date(2020, 2, 29)) == {"returns.md", "kettle.md"}
    assert names(date(2020, 3, 1)) == {"returns.md", "kettle.md", "delivery.md"}


def test_nothing_is_cut_off_at_a_models_limit(kb, models, cache):
    (kb / "long.md").write_text(f"# {'Long title ' * 60}\n\n{'x' * 900} {'unpunctuated wörds ' * 300} finale")
    passages = edition_of(kb, models, cache).passages
    assert any("finale" in passage.text for passage in passages)
    embedder = models.embedder
    assert max(embedder.count_tokens(passage.text_in_context) for passage in passages) <= embedder.max_tokens
