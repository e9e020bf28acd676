"""python -m training [STEP...]: rebuilds the shipped weights from training/data, on a CPU."""

import random
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from app.inference import catalogue
from app.inference.embedder import Embedder
from app.inference.memory import keep_freed_memory
from app.inference.message_encoder import MessageEncoder
from app.inference.models import Models
from app.inference.runtime import Runtime
from training.calibration import calibrate
from training.classifiers import train_classifier
from training.corpus import HELD_OUT, read_businesses, read_contrasts
from training.embedder import train_embedder, train_message_encoder
from training.judge import train_judge
from training.labelled import labelled_examples, split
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
    CALIBRATION = "calibration"
    VERIFIER = "verifier"


def main(
    steps: Annotated[list[Step] | None, typer.Argument(help="Default: all, in order.")] = None,
    people: Annotated[Path | None, _PEOPLE] = None,
) -> None:
    keep_freed_memory()
    steps, rng, businesses = steps or list(Step), random.Random(SEED), read_businesses()
    taught = [prepared(business, rng) for business in businesses if business.name not in HELD_OUT]
    tasks = labelled_examples(taught, SEED)
    learnt = [split(classes)[0] for classes in tasks.values()]
    if Step.EMBEDDER in steps:
        train_embedder(taught, learnt, SEED)
    if Step.ENCODER in steps:
        train_message_encoder(learnt, SEED)
    embedder = Embedder(catalogue.EMBEDDER, _RUNTIME)
    if Step.CLASSIFIERS in steps:
        encoder = MessageEncoder(_RUNTIME, embedder)
        for name, classes in tasks.items():
            train_classifier(name, classes, encoder, embedder)
    if Step.JUDGE in steps:
        questions = [question for business in taught for question in make_questions(business, embedder, rng)]
        questions += people_questions(people, rng) if people else ()
        contrasts = [
            q for business in read_contrasts() for q in make_questions(prepared(business, rng), embedder, rng)
        ]
        train_judge(questions, contrasts, SEED)
    if Step.CALIBRATION in steps:
        calibrate([business for business in businesses if business.name in HELD_OUT], Models.load(_RUNTIME))
    if Step.VERIFIER in steps:
        train_verifier(SEED)


if __name__ == "__main__":
    typer.run(main)
