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
from training.corpus import HELD_OUT, Business, read_businesses
from training.judge import Recipe, train_judge
from training.pairs import make_questions
from training.router import train_router

SEED = 7
_RUNTIME = Runtime("cpu", "int8")
ENGLISH = Recipe("English judge", "cross-encoder/nli-deberta-v3-xsmall", False, rank=16, second_pass=0.7)
MULTILINGUAL = Recipe(
    "Multilingual judge", "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1", True, rank=12, second_pass=0.4
)
# What the multilingual judge learns in English carries over to Spanish, of which there is less.
_ENGLISH_PER_SPANISH_QUESTION = 2


class Step(StrEnum):
    JUDGES = "judges"
    ROUTER = "router"
    CALIBRATION = "calibration"


def _train_judges(businesses: list[Business]) -> None:
    rng = random.Random(SEED)
    embedder = Embedder(catalogue.MULTILINGUAL_EMBEDDER, _RUNTIME)
    questions = [
        q
        for business in track(businesses, "Mining negatives")
        for q in make_questions(business, embedder, rng)
    ]
    english = [question for question in questions if question.in_english]
    spanish = [question for question in questions if not question.in_english]
    print(f"{len(english)} English and {len(spanish)} Spanish questions")
    train_judge(ENGLISH, english, catalogue.ENGLISH_JUDGE, SEED)
    mixed = spanish + rng.sample(english, _ENGLISH_PER_SPANISH_QUESTION * len(spanish))
    train_judge(MULTILINGUAL, mixed, catalogue.MULTILINGUAL_JUDGE, SEED)


def main(steps: Annotated[list[Step] | None, typer.Argument(help="Default: all, in order.")] = None) -> None:
    businesses = read_businesses()
    taught = [business for business in businesses if business.name not in HELD_OUT]
    steps = steps or list(Step)
    if Step.JUDGES in steps:
        _train_judges(taught)
    if Step.ROUTER in steps:
        train_router(taught, [Embedder(name, _RUNTIME) for name in catalogue.ROUTER_EMBEDDERS], SEED)
    if Step.CALIBRATION in steps:
        calibrate([business for business in businesses if business.name in HELD_OUT], Models.load(_RUNTIME))


typer.run(main)
