"""Loads every local model once."""

from dataclasses import dataclass
from functools import cache
from typing import Self

from app.inference import catalogue
from app.inference.calibration import Calibration
from app.inference.embedder import Embedder
from app.inference.judge import Judge
from app.inference.reranker import Reranker
from app.inference.router import Router
from app.inference.runtime import Runtime


@dataclass(frozen=True)
class Toolkit:
    """The models that serve one pairing of customer and document language."""

    embedder: Embedder
    # None when the judge began as a reranker, and does both jobs.
    reranker: Reranker | None
    judge: Judge
    calibration: Calibration


@dataclass(frozen=True)
class Models:
    english: Toolkit
    multilingual: Toolkit
    router: Router

    @classmethod
    def load(cls, runtime: Runtime, english_embedder: str = catalogue.ENGLISH_EMBEDDER) -> Self:
        embedder = cache(lambda name: Embedder(name, runtime))
        # The largest models first, so that the peak while they load does not come on top of the rest.
        multilingual = Toolkit(
            embedder(catalogue.MULTILINGUAL_EMBEDDER),
            None,
            Judge(catalogue.MULTILINGUAL_JUDGE, runtime, embedder(catalogue.MULTILINGUAL_EMBEDDER)),
            Calibration.load(catalogue.MULTILINGUAL_JUDGE),
        )
        english = Toolkit(
            embedder(english_embedder),
            Reranker(catalogue.RERANKER, runtime),
            Judge(catalogue.ENGLISH_JUDGE, runtime),
            Calibration.load(catalogue.ENGLISH_JUDGE),
        )
        router = Router(catalogue.ROUTER, [embedder(name) for name in catalogue.ROUTER_EMBEDDERS])
        return cls(english, multilingual, router)
