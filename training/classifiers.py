"""Fits each small classifier: a logistic regression on a text's embedding and its wording."""

import numpy as np
from safetensors.numpy import save_file
from scipy.optimize import minimize_scalar
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import classification_report, log_loss

from app.inference import catalogue
from app.inference.classifier import features
from app.inference.embedder import Embedder
from training.labelled import Classes, split

_REGULARISATION = 15.0
# How far a small class is weighted towards an equal say. Less for the intents, whose false alarms cost most.
_BALANCE, _BALANCE_OF_INTENTS = 0.5, 0.35


def train_classifier(name: str, classes: Classes, encoder: Embedder, embedder: Embedder) -> None:
    """The mean of two regressions, one on each vector.

    One regression on both would trust the encoder alone, which has learnt these very examples by heart.
    """
    (texts, labels), (unseen, truth) = map(_flat, split(classes))
    power = _BALANCE_OF_INTENTS if name == "intents" else _BALANCE
    balance = {
        label: (len(labels) / len(classes) / len(examples)) ** power for label, examples in classes.items()
    }
    first, second = (
        LogisticRegression(C=_REGULARISATION, class_weight=balance, max_iter=300).fit(
            features(texts, vectors), labels
        )
        for vectors in (encoder.embed(texts), embedder.embed(texts))
    )
    (own, own_wording), (other, other_wording) = (
        np.split(m.coef_.T, [encoder.width]) for m in (first, second)
    )
    weights, bias = (
        np.vstack([own, other, own_wording + other_wording]) / 2,
        (first.intercept_ + second.intercept_) / 2,
    )
    if len(classes) == 2:  # scikit-learn keeps one row for two classes.
        weights, bias = np.hstack([0 * weights, weights]), np.hstack([0, bias])
    logits = features(unseen, np.hstack([encoder.embed(unseen), embedder.embed(unseen)])) @ weights + bias
    report = classification_report(truth, first.classes_[logits.argmax(1)], digits=3)
    print(f"{name}, on the tenth kept back:\n{report}")
    # So that a probability means on new messages what it says.
    scale = minimize_scalar(
        lambda x: log_loss(truth, softmax(x * logits, 1), labels=first.classes_), bounds=(0.2, 2)
    ).x
    tensors = {"weights": np.ascontiguousarray(scale * weights, dtype=np.float16), "bias": scale * bias}
    save_file(tensors, catalogue.classifier_file(name), {"labels": " ".join(first.classes_)})


def _flat(classes: Classes) -> tuple[list[str], list[str]]:
    return [text for texts in classes.values() for text in texts], [
        label for label, texts in classes.items() for _ in texts
    ]
