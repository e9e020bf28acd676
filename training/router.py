"""Fits the router: two logistic regressions on the same features."""

import random
from collections.abc import Sequence

import numpy as np
from safetensors.numpy import save_file
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from app.inference import catalogue
from app.inference.classifier import features
from app.inference.embedder import Embedder
from app.inference.router import Intent
from app.retrieval.index import MessageNormalizer
from training.corpus import DATA, Business

_BUSINESS_MESSAGES = 6000
_REGULARISATION = 20.0


def train_router(businesses: Sequence[Business], embedders: Sequence[Embedder], seed: int) -> None:
    messages = [message for business in businesses for message in business.messages]
    alone = cleaned(
        random.Random(seed).sample([m.text for m in messages if not m.earlier], _BUSINESS_MESSAGES)
    )
    alone += _examples("follow_ups/standalone")
    leaning = cleaned([m.text for m in messages if m.earlier]) + _examples("follow_ups/dependent")
    by_intent = {intent: _examples(f"routes/{intent}") for intent in Intent}
    named = {text for examples in by_intent.values() for text in examples}
    by_intent[Intent.QUESTION] += [text for text in alone + leaning if text not in named]

    texts = sorted({*alone, *leaning, *named})
    matrix = features(texts, [embedder.embed(texts) for embedder in embedders])
    rows = {text: row for row, text in enumerate(texts)}

    def fit(classes: Sequence[Sequence[str]]) -> LogisticRegression:
        inputs: sparse.csr_matrix = matrix[[rows[text] for examples in classes for text in examples]]
        labels = [label for label, examples in enumerate(classes) for _ in examples]
        # Halfway to balanced: most messages really are questions, but a small class must still be heard.
        weights = {
            label: (len(labels) / len(classes) / len(examples)) ** 0.5
            for label, examples in enumerate(classes)
        }
        return LogisticRegression(C=_REGULARISATION, class_weight=weights, max_iter=300).fit(inputs, labels)

    intents, follow_up = fit(list(by_intent.values())), fit([alone, leaning])
    weights = np.ascontiguousarray(np.vstack([intents.coef_, follow_up.coef_]).T, dtype=np.float16)
    save_file(
        {"weights": weights, "bias": np.hstack([intents.intercept_, follow_up.intercept_])}, catalogue.ROUTER
    )


def _examples(name: str) -> list[str]:
    return cleaned((DATA / f"{name}.txt").read_text("utf-8").splitlines())


def cleaned(texts: Sequence[str]) -> list[str]:
    normalizer = MessageNormalizer([], "en")
    return [
        normalizer.clean(body, normalizer.language_of(body, "en") or "en")
        for body in map(normalizer.body, texts)
        if body
    ]
