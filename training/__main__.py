"""python -m training STEP: rebuilds some of the shipped weights from training/data, on a CPU."""

import random
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from app.inference import catalogue
from app.inference.embedder import Embedder
from app.inference.memory import keep_freed_memory
from app.inference.models import Models
from app.inference.runtime import Runtime
from training.calibration import calibrate
from training.classifiers import train_classifier
from training.corpus import HELD_OUT, Business, read_businesses
from training.embedder import train_embedder, train_message_encoder
from training.judge import train_judge
from training.labelled import Classes, labelled_examples, split
from training.long_passages import with_long_passages
from training.matcher import train_matcher
from training.pairs import make_questions, people_questions
from training.questions import prepared
from training.verifier import train_verifier

SEED = 7
_RUNTIME = Runtime("cpu", "int8")
_PEOPLE = typer.Option(
    help="A folder of people's questions for the judge; see the model card.", exists=True, file_okay=False
)


class Step(StrEnum):
    EMBEDDER = "embedder"
    ENCODER = "encoder"
    CLASSIFIERS = "classifiers"
    JUDGE = "judge"
    MATCHER = "matcher"
    CALIBRATION = "calibration"
    VERIFIER = "verifier"


def main(step: Step, people: Annotated[Path | None, _PEOPLE] = None) -> None:
    keep_freed_memory()
    rng = random.Random(SEED)
    match step:
        case Step.EMBEDDER:
            taught = _taught(rng)
            train_embedder(taught, _learnt(taught), SEED)
        case Step.ENCODER:
            train_message_encoder(_learnt(_taught(rng)), SEED)
        case Step.CLASSIFIERS:
            encoder, embedder = Embedder.adapted(catalogue.MESSAGE_ENCODER, _RUNTIME), _embedder()
            for name, classes in labelled_examples(_taught(rng), SEED).items():
                train_classifier(name, classes, encoder, embedder)
        case Step.JUDGE:
            embedder = _embedder()
            questions = [one for business in _taught(rng) for one in make_questions(business, embedder, rng)]
            train_judge([*questions, *(people_questions(people, rng) if people else ())], SEED)
        case Step.MATCHER:
            train_matcher(_embedder(), SEED)
        case Step.CALIBRATION:
            calibrate([one for one in read_businesses() if one.name in HELD_OUT], Models.load(_RUNTIME))
        case Step.VERIFIER:
            train_verifier(SEED)


def _taught(rng: random.Random) -> list[Business]:
    businesses = (business for business in read_businesses() if business.name not in HELD_OUT)
    return [prepared(with_long_passages(business, rng), rng) for business in businesses]


def _learnt(taught: Sequence[Business]) -> list[Classes]:
    return [split(classes)[0] for classes in labelled_examples(taught, SEED).values()]


def _embedder() -> Embedder:
    return Embedder.adapted(catalogue.EMBEDDER_ADAPTER, _RUNTIME)


if __name__ == "__main__":
    typer.run(main)
