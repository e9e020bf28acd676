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
from app.inference.router import Router
from app.inference.runtime import Runtime


@dataclass(frozen=True)
class Models:
    # The classifiers were fitted to this one, so a shop's own choice replaces it for search alone.
    embedder: Embedder
    search_embedder: Embedder
    # The embedder's layers, adapted to tell a message's kind.
    encoder: Embedder
    judge: Judge
    calibration: Calibration
    router: Router
    names: NameTagger
    moods: Classifier
    injection: Classifier
    order_intents: Classifier
    conditions: Classifier
    consent: Classifier
    runtime: Runtime
    executor: InferenceExecutor

    @cached_property
    def entailment(self) -> Entailment:
        """Loaded only for a language model's sake."""
        return Entailment(self.runtime)

    @cached_property
    def matcher(self) -> Judge:
        """Says whether a message is like staff's examples. Loaded only once there are some."""
        return Judge(self.runtime, catalogue.MATCHER)

    def forget(self) -> None:
        """The texts that have been read lately."""
        for cached in (
            self.router.read,
            wording_of,
            self.encoder.embed_message,
            self.embedder.embed_message,
            self.search_embedder.embed_message,
        ):
            cached.cache_clear()

    @classmethod
    @cache
    def load(cls, runtime: Runtime, search_embedder: str = catalogue.EMBEDDER) -> Self:
        """Kept until exit: PyTorch aborts the process if a daemon thread is freeing tensors as it ends."""
        # First, since it needs the most memory while it loads.
        names = NameTagger(runtime)
        embedder = Embedder.adapted(catalogue.EMBEDDER_ADAPTER, runtime)
        encoder = Embedder.adapted(catalogue.MESSAGE_ENCODER, runtime)
        return cls(
            embedder,
            embedder if search_embedder == embedder.name else Embedder.published(search_embedder, runtime),
            encoder,
            Judge(runtime),
            Calibration.load(),
            Router(encoder, embedder),
            names,
            Classifier("moods", encoder, embedder),
            Classifier("injection", encoder, embedder),
            Classifier("order-intents", encoder, embedder),
            Classifier("conditions", encoder, embedder),
            Classifier("consent", encoder, embedder),
            runtime,
            runtime.executor(),
        )
