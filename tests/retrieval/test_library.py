from dataclasses import replace
from datetime import date

import pytest

from app.errors import SetupError
from app.inference import catalogue
from app.inference.embedder import Embedder
from app.inference.runtime import Runtime
from app.retrieval.library import Library
from app.storage.database import open_database
from app.storage.embeddings import EmbeddingCache


@pytest.fixture
def cache(tmp_path):
    return EmbeddingCache(open_database(f"sqlite:///{tmp_path}/test.db"))


def test_a_restart_embeds_nothing_and_an_edit_only_what_changed(kb, models, cache):
    first = Library(kb, models, cache).edition
    assert first.newly_embedded == len(first.passages) > 0
    library = Library(kb, models, cache)
    assert library.edition.newly_embedded == 0
    (kb / "delivery.md").write_text((kb / "delivery.md").read_text().replace("4.20", "4.90"))
    library.refresh()
    assert library.edition.newly_embedded == 1


def test_a_change_of_model_rebuilds(kb, models, cache):
    Library(kb, models, cache)
    other = Embedder(catalogue.RERANKER, Runtime.choose())
    edition = Library(kb, replace(models, english=replace(models.english, embedder=other)), cache).edition
    assert edition.newly_embedded == len(edition.passages)
    assert edition.vectors[other.name].shape[1] == 384


def test_an_index_holds_only_what_customers_may_see_that_day(kb, models, cache):
    edition = Library(kb, models, cache).edition

    def names(day):
        return {passage.document.name for passage in edition.index_for(day).passages}

    assert names(date(2020, 2, 29)) == {"returns.md", "kettle.md"}
    assert names(date(2020, 3, 1)) == {"returns.md", "kettle.md", "delivery.md"}


def test_nothing_is_cut_off_at_a_models_limit(kb, models, cache):
    (kb / "long.md").write_text(f"# {'Long title ' * 60}\n\n{'x' * 900} {'unpunctuated wörds ' * 300} finale")
    passages = Library(kb, models, cache).edition.passages
    assert any("finale" in passage.text for passage in passages)
    for embedder in (models.english.embedder, models.multilingual.embedder):
        assert (
            max(embedder.count_tokens(passage.text_in_context) for passage in passages) <= embedder.max_tokens
        )


def test_a_folder_that_vanishes_keeps_its_last_edition(kb, models, cache):
    library = Library(kb, models, cache)
    before = library.edition
    kb.rename(kb.with_name("away"))
    with pytest.raises(SetupError):
        library.refresh()
    assert library.edition is before
