"""Loads every local model once."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Self

from app.inference import catalogue
from app.inference.classifier import Classifier, wording_of
from app.inference.embedder import Embedder
from app.inference.entailment import Entailment
from app.inference.executor import InferenceExecutor
from app.inference.judge import Calibration, Judge
from app.inference.name_tagger import NameTagger
from app.inference.reranker import Reranker
from app.inference.router import Router
from app.inference.runtime import Runtime, stay_offline_if_unreachable


@dataclass(frozen=True)
class SearchModels:
    """The models that serve one pairing of customer and document language."""

    embedder: Embedder
    # None when the judge began as a reranker, and does both jobs.
    reranker: Reranker | None
    judge: Judge
    calibration: Calibration


@dataclass(frozen=True)
class Models:
    english: SearchModels
    multilingual: SearchModels
    router: Router
    names: NameTagger
    moods: Classifier
    remarks: Classifier
    injection: Classifier
    order_intents: Classifier
    conditions: Classifier
    consent: Classifier
    runtime: Runtime
    executor: InferenceExecutor

    @cached_property
    def entailment(self) -> Entailment:
        """Loaded only for a language model's sake."""
        return Entailment(catalogue.VERIFIER, self.runtime)

    def forget(self) -> None:
        """The texts that have been read lately."""
        embedders = {self.english.embedder, self.multilingual.embedder, *self.router.embedders}
        for cached in (self.router.read, wording_of, *(embedder.embed_message for embedder in embedders)):
            cached.cache_clear()

    @classmethod
    @cache
    def load(cls, runtime: Runtime, english_embedder: str = catalogue.ENGLISH_EMBEDDER) -> Self:
        """Kept until exit: PyTorch aborts the process if a daemon thread is freeing tensors as it ends."""
        stay_offline_if_unreachable()
        embedder = cache(lambda name: Embedder(name, runtime))
        # The largest models first, so that the peak while they load does not come on top of the rest.
        multilingual = SearchModels(
            embedder(catalogue.MULTILINGUAL_EMBEDDER),
            None,
            Judge(catalogue.MULTILINGUAL_JUDGE, runtime, embedder(catalogue.MULTILINGUAL_EMBEDDER)),
            Calibration.load(catalogue.MULTILINGUAL_JUDGE),
        )
        english = SearchModels(
            embedder(english_embedder),
            Reranker(catalogue.RERANKER, runtime),
            Judge(catalogue.ENGLISH_JUDGE, runtime),
            Calibration.load(catalogue.ENGLISH_JUDGE),
        )
        readers = [embedder(name) for name in catalogue.ROUTER_EMBEDDERS]
        return cls(
            english,
            multilingual,
            Router(catalogue.ROUTER, readers),
            NameTagger(catalogue.NAME_TAGGER, runtime),
            Classifier(catalogue.MOODS, readers),
            Classifier(catalogue.REMARKS, [multilingual.embedder]),
            Classifier(catalogue.INJECTION, readers),
            Classifier(catalogue.ORDER_INTENTS, readers),
            Classifier(catalogue.CONDITIONS, readers),
            Classifier(catalogue.CONSENT, readers),
            runtime,
            runtime.executor(),
        )
