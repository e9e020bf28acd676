"""Fits `confidence` on businesses that no model was trained on, through the product's own retrieval."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, roc_auc_score

from app.chat.analysis import MessageAnalysis
from app.inference import catalogue
from app.inference.judge import Calibration
from app.inference.models import Models
from app.retrieval.hit import Hit
from app.retrieval.index import Index
from app.retrieval.retriever import HybridSearch
from training.corpus import Business, Message

# The data is two fifths near misses. Confidence is fitted for traffic in which one question in five is.
_UNCOVERED_SHARE = 0.2
# Plenty for four coefficients.
_MESSAGES_PER_BUSINESS = 170


@dataclass(frozen=True)
class _Trial:
    message: Message
    best: Hit
    in_english: bool

    @property
    def is_right(self) -> bool:
        if self.message.label == "broad":
            return self.best.passage.document is self.message.passage.document
        return self.message.label == "answers" and self.best.passage is self.message.passage


def calibrate(businesses: Sequence[Business], models: Models, seed: int) -> None:
    rng = random.Random(seed)
    trials = [trial for business in businesses for trial in _run(business, models, rng)]
    for folder, in_english in ((catalogue.ENGLISH_JUDGE, True), (catalogue.MULTILINGUAL_JUDGE, False)):
        print(folder.name, end=": ")
        _fit([trial for trial in trials if trial.in_english == in_english]).save(folder)


def _run(business: Business, models: Models, rng: random.Random) -> Iterator[_Trial]:
    texts = [passage.text_in_context for passage in business.passages]
    embedders = (models.english.embedder, models.multilingual.embedder)
    index = Index(
        business.passages, {e.name: e.embed(texts) for e in embedders}, business.language, models.names
    )
    for message in rng.sample(business.messages, min(len(business.messages), _MESSAGES_PER_BUSINESS)):
        earlier = [message.earlier] if message.earlier else []
        query = MessageAnalysis(models.router, index, message.text, earlier).query()
        if hits := HybridSearch(models, index, query).run(min_confidence=0.5):
            yield _Trial(message, hits[0], query.language == business.language == "en")


def _fit(trials: Sequence[_Trial]) -> Calibration:
    scores = np.array([[t.best.judge_logit, t.best.reranker_logit, t.best.similarity] for t in trials])
    right = np.array([trial.is_right for trial in trials])
    uncovered = np.array([trial.message.label == "near_miss" for trial in trials])
    weights = np.where(
        uncovered, _UNCOVERED_SHARE / uncovered.mean(), (1 - _UNCOVERED_SHARE) / (1 - uncovered.mean())
    )
    model = LogisticRegression(C=3).fit(scores, right, weights)
    confidence = model.predict_proba(scores)[:, 1]
    auc, brier = (
        measure(right, confidence, sample_weight=weights) for measure in (roc_auc_score, brier_score_loss)
    )
    print(f"{len(trials)} held-out messages, AUC {auc:.3f}, Brier score {brier:.3f}")
    return Calibration(*(round(float(value), 4) for value in (*model.coef_[0], *model.intercept_)))
