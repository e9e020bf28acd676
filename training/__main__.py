"""python -m training [STEP...]: rebuilds the shipped weights from training/data, on a CPU."""

import random
from enum import StrEnum
from typing import Annotated

import typer
from rich.progress import track

from app.inference import catalogue
from app.inference.embedder import Embedder
from app.inference.models import Models
from app.inference.runtime import Runtime
from training.calibration import calibrate
from training.classifiers import train_classifiers, train_order_classifiers
from training.corpus import HELD_OUT, Business, read_businesses
from training.judge import Recipe, train_judge
from training.pairs import Question, make_questions
from training.router import train_router
from training.verifier import train_verifier

SEED = 7
_RUNTIME = Runtime("cpu", "int8")
ENGLISH = Recipe("English judge", "cross-encoder/nli-deberta-v3-xsmall", False, rank=16, second_pass=0.45)
MULTILINGUAL = Recipe(
    "Multilingual judge", "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1", True, rank=12, second_pass=0.25
)
# Keeps the multilingual judge able to read an English question about Spanish documents.
_ENGLISH_QUESTIONS_IN_THE_MIX = 600


class Step(StrEnum):
    ENGLISH_JUDGE = "english-judge"
    MULTILINGUAL_JUDGE = "multilingual-judge"
    ROUTER = "router"
    CLASSIFIERS = "classifiers"
    ORDERS = "orders"
    VERIFIER = "verifier"
    CALIBRATION = "calibration"


def _questions(businesses: list[Business]) -> list[Question]:
    rng = random.Random(SEED)
    embedder = Embedder(catalogue.MULTILINGUAL_EMBEDDER, _RUNTIME)
    return [q for b in track(businesses, "Mining negatives") for q in make_questions(b, embedder, rng)]


def main(steps: Annotated[list[Step] | None, typer.Argument(help="Default: all, in order.")] = None) -> None:
    businesses = read_businesses()
    taught = [business for business in businesses if business.name not in HELD_OUT]
    steps = steps or list(Step)
    questions = _questions(taught) if {Step.ENGLISH_JUDGE, Step.MULTILINGUAL_JUDGE} & {*steps} else []
    english = [question for question in questions if question.in_english]
    if Step.ENGLISH_JUDGE in steps:
        train_judge(ENGLISH, english, catalogue.ENGLISH_JUDGE, SEED)
    if Step.MULTILINGUAL_JUDGE in steps:
        mixed = [question for question in questions if not question.in_english]
        mixed += random.Random(SEED).sample(english, _ENGLISH_QUESTIONS_IN_THE_MIX)
        train_judge(MULTILINGUAL, mixed, catalogue.MULTILINGUAL_JUDGE, SEED)
    if Step.ROUTER in steps:
        train_router(taught, [Embedder(name, _RUNTIME) for name in catalogue.ROUTER_EMBEDDERS], SEED)
    if Step.CLASSIFIERS in steps:
        english_embedder, multilingual_embedder = (Embedder(n, _RUNTIME) for n in catalogue.ROUTER_EMBEDDERS)
        train_classifiers(businesses, english_embedder, multilingual_embedder, SEED)
    if Step.ORDERS in steps:
        train_order_classifiers(businesses, [Embedder(n, _RUNTIME) for n in catalogue.ROUTER_EMBEDDERS], SEED)
    if Step.VERIFIER in steps:
        train_verifier(SEED)
    if Step.CALIBRATION in steps:
        calibrate(
            [business for business in businesses if business.name in HELD_OUT], Models.load(_RUNTIME), SEED
        )


if __name__ == "__main__":
    typer.run(main)
