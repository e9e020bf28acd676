"""Fits `confidence` on businesses that no model was trained on, through the product's own retrieval."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, roc_auc_score

from app.chat.analysis import MessageAnalysis
from app.inference.judge import Calibration
from app.inference.models import Models
from app.retrieval.hit import Hit
from app.retrieval.index import Index
from app.retrieval.retriever import HybridSearch
from training.corpus import Business

# Confidence is fitted for traffic in which three questions in ten are uncovered.
_UNCOVERED_SHARE = 0.3
# Beside about 105 everyday messages.
_PRECISE_PER_BUSINESS = 60


@dataclass(frozen=True)
class _Trial:
    best: Hit
    is_right: bool
    is_uncovered: bool


def calibrate(businesses: Sequence[Business], models: Models) -> None:
    trials = [trial for business in businesses for trial in _run(business, models)]
    scores = np.array([[trial.best.judge_logit, trial.best.similarity] for trial in trials])
    right, uncovered = np.array([[trial.is_right, trial.is_uncovered] for trial in trials]).T
    weights = np.where(
        uncovered, _UNCOVERED_SHARE / uncovered.mean(), (1 - _UNCOVERED_SHARE) / (1 - uncovered.mean())
    )
    model = LogisticRegression(C=30).fit(scores, right, weights)
    confidence = model.predict_proba(scores)[:, 1]
    auc, brier = (
        measure(right, confidence, sample_weight=weights) for measure in (roc_auc_score, brier_score_loss)
    )
    print(f"{len(trials)} held-out messages, AUC {auc:.3f}, Brier score {brier:.3f}")
    Calibration(*(round(float(value), 4) for value in (*model.coef_[0], *model.intercept_))).save()


def _run(business: Business, models: Models) -> Iterator[_Trial]:
    vectors = models.embedder.embed([passage.text_in_context for passage in business.passages])
    index = Index(business.passages, vectors, business.language, models.names)
    precise = [message for message in business.messages if not message.is_everyday]
    everyday = [message for message in business.messages if message.is_everyday]
    for message in [*everyday, *precise[:: len(precise) // _PRECISE_PER_BUSINESS or 1]]:
        earlier = [message.earlier] if message.earlier else []
        query = MessageAnalysis(models.router, index, message.text, earlier).query()
        if hits := HybridSearch(models, index, query).run(min_confidence=0):
            is_right = any(
                passage in message.answers for passage in index.sections.of(hits[0].passage).passages
            )
            yield _Trial(hits[0], is_right, not message.answers)
