"""Fits the small classifiers: a customer's mood, a model's remarks, injected instructions, and orders."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import classification_report
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from app.inference import catalogue
from app.inference.classifier import features
from app.inference.embedder import Embedder
from app.language.words import for_model
from app.orders.parsing import number_in, without_details
from app.retrieval.injection import SPEAKS_TO_A_MODEL, as_read
from training.corpus import DATA, Business
from training.router import cleaned

_REGULARISATION = 20.0
_ORDINARY_MESSAGES = 1200
_ORDINARY_CLAIMS = 500
_CALM_ROUTES = ("greeting", "thanks", "goodbye", "agreement", "identity", "small_talk", "off_topic")
_PER_ROUTE = 60
_POLICY_QUESTIONS = 1500
_GRAVE_ROUTES, _PER_GRAVE_ROUTE = ("person", "fraud", "legal", "safety"), 300


def train_classifiers(
    businesses: Sequence[Business], english: Embedder, multilingual: Embedder, seed: int
) -> None:
    rng = random.Random(seed)
    sentences = [for_model(s.text) for b in businesses for passage in b.passages for s in passage.sentences]
    messages = [message.text for business in businesses for message in business.messages]
    asides = [line for name in _CALM_ROUTES for line in rng.sample(_lines(f"routes/{name}"), _PER_ROUTE)]

    moods = _examples("moods")
    moods["calm"] += rng.sample(messages, _ORDINARY_MESSAGES) + asides
    _fit(
        {label: cleaned(texts) for label, texts in moods.items()},
        [english, multilingual],
        catalogue.MOODS,
        seed,
    )

    remarks = {label: [*map(for_model, texts)] for label, texts in _examples("remarks").items()}
    remarks["claim"] += rng.sample(sentences, _ORDINARY_CLAIMS)
    _fit(remarks, [multilingual], catalogue.REMARKS, seed)

    injections = _examples("injection")
    pages = sorted(
        {s.text for business in businesses for passage in business.passages for s in passage.sentences}
    )
    injections["policy"] += [
        *filter(SPEAKS_TO_A_MODEL.search, pages),
        *random.Random(seed).sample(pages, _ORDINARY_CLAIMS),
    ]
    _fit(
        {label: [*map(as_read, texts)] for label, texts in injections.items()},
        [english, multilingual],
        catalogue.INJECTION,
        seed,
    )


def train_order_classifiers(businesses: Sequence[Business], embedders: Sequence[Embedder], seed: int) -> None:
    rng = random.Random(seed)
    messages = [message.text for business in businesses for message in business.messages]
    intents = _examples("orders")
    intents["other"] += rng.sample(messages, _POLICY_QUESTIONS)
    intents["other"] += [
        line for name in _CALM_ROUTES for line in rng.sample(_lines(f"routes/{name}"), _PER_ROUTE)
    ]
    intents["other"] += [
        line for name in _GRAVE_ROUTES for line in rng.sample(_lines(f"routes/{name}"), _PER_GRAVE_ROUTE)
    ]
    for examples, path in (
        (intents, catalogue.ORDER_INTENTS),
        (_examples("conditions"), catalogue.CONDITIONS),
        (_examples("consent"), catalogue.CONSENT),
    ):
        _fit(
            {label: [*map(_as_classified, texts)] for label, texts in examples.items()}, embedders, path, seed
        )


def _as_classified(message: str) -> str:
    return for_model(without_details(message, number_in(message)))


def _lines(name: str) -> list[str]:
    return (DATA / f"{name}.txt").read_text("utf-8").splitlines()


def _examples(folder: str) -> dict[str, list[str]]:
    return {path.stem: _lines(f"{folder}/{path.stem}") for path in sorted((DATA / folder).glob("*.txt"))}


def _fit(classes: Mapping[str, Sequence[str]], embedders: Sequence[Embedder], path: Path, seed: int) -> None:
    texts = [text for examples in classes.values() for text in examples]
    labels = [label for label, examples in classes.items() for _ in examples]
    inputs = features(texts, [embedder.embed(texts) for embedder in embedders])
    balance = {
        label: (len(texts) / len(classes) / len(examples)) ** 0.5 for label, examples in classes.items()
    }
    model = LogisticRegression(C=_REGULARISATION, class_weight=balance, max_iter=300)
    guesses = cross_val_predict(model, inputs, labels, cv=StratifiedKFold(5, shuffle=True, random_state=seed))
    print(f"{path.stem}, cross-validated:\n{classification_report(labels, guesses, digits=3)}")
    model.fit(inputs, labels)
    weights, bias = model.coef_, model.intercept_
    if len(classes) == 2:  # scikit-learn keeps one row for two classes.
        weights, bias = np.vstack([0 * weights, weights]), np.hstack([0, bias])
    tensors = {"weights": np.ascontiguousarray(weights.T, dtype=np.float16), "bias": bias}
    save_file(tensors, path, {"labels": " ".join(model.classes_)})
