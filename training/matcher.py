"""Fine-tunes the judge further, to say whether a message is like the examples that staff gave."""

import random
import re
from collections.abc import Iterator, Sequence

import torch
from peft import set_peft_model_state_dict
from pydantic import BaseModel
from safetensors.torch import load_file
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from app.evaluation.cases import read_lines
from app.inference import catalogue
from app.inference.adapter import WEIGHTS
from app.inference.embedder import Embedder
from app.inference.judge_input import Pair, against_examples
from app.language.words import for_model, tidy
from training.corpus import DATA
from training.judge import JudgeNetwork
from training.lora import Trainer

_LEARNING_RATE, _PASSES, _LESSONS_PER_STEP = 3e-4, 2, 2
# Of other lessons' messages, this many are drawn from the nearest as further negatives.
_STRANGERS, _NEAREST = 3, 12


class Lesson(BaseModel):
    business: str
    question: str = ""
    answer: str | None = None
    label: str = ""
    examples: list[str] = []
    same: list[str]
    other: list[str]


def read_lessons() -> list[Lesson]:
    return [one for path in sorted((DATA / "rephrasings").iterdir()) for one in read_lines(path, Lesson)]


def train_matcher(embedder: Embedder, seed: int) -> None:
    torch.manual_seed(seed)
    rng, network, lessons = random.Random(seed), JudgeNetwork(), read_lessons()
    set_peft_model_state_dict(network.encoder, load_file(catalogue.JUDGE / WEIGHTS))
    network.heads.load_state_dict(load_file(catalogue.JUDGE / "heads.safetensors"))
    strangers = [_strangers(lesson, lessons, embedder) for lesson in lessons]
    trainer = Trainer(network, _PASSES * len(lessons) / _LESSONS_PER_STEP, _LEARNING_RATE, "Matcher")
    for turn in range(_PASSES):
        order = rng.sample(range(len(lessons)), len(lessons))
        for start in range(0, len(order), _LESSONS_PER_STEP):
            chosen = order[start : start + _LESSONS_PER_STEP]
            trainer.step(
                _loss(network, [one for n in chosen for one in _pairs(lessons[n], strangers[n], turn, rng)])
            )
    network.save(catalogue.MATCHER)


def _loss(network: JudgeNetwork, labelled: Sequence[tuple[Pair, bool]]) -> Tensor:
    logits, _ = network([pair for pair, _ in labelled])
    return cross_entropy(logits, torch.tensor([float(is_same) for _, is_same in labelled]))


def _read(text: str) -> str:
    return for_model(tidy(text))


def _strangers(lesson: Lesson, lessons: Sequence[Lesson], embedder: Embedder) -> list[str]:
    own = embedder.embed_message(_read(" ".join([lesson.question, *lesson.examples])))
    others = (one for one in lessons if one.business == lesson.business and one is not lesson)
    messages = [_read(text) for one in others for text in (*one.same, *one.other)]
    return sorted(messages, key=lambda text: -float(embedder.embed_message(text) @ own))[:_NEAREST]


def _pairs(
    lesson: Lesson, strangers: list[str], turn: int, rng: random.Random
) -> Iterator[tuple[Pair, bool]]:
    """After the first pass, customers' own wordings stand as the examples, as when a reply is fixed."""
    given = [*map(_read, lesson.examples or [lesson.question])]
    wordings = [*given, *map(_read, lesson.same)]
    if turn:
        given = rng.sample(wordings, rng.randint(1, len(given)))
    answer = lesson.answer and re.sub(r"\[(.*?)\]\(.*?\)", r"\1", lesson.answer)
    negatives = [*map(_read, lesson.other), *rng.sample(strangers, _STRANGERS)]
    for message in (*(one for one in wordings if one not in given), *negatives):
        yield against_examples(message, given, answer, lesson.label), message in wordings
