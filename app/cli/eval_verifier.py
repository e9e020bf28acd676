"""nova-assistant eval-verifier"""

from pathlib import Path

from app.evaluation.cases import read_lines
from app.evaluation.verifier_cases import LabelledAnswer, verifier_tables
from app.settings import DEMO, Settings
from app.terminal import console, note, progress
from app.wiring.services import build_verifier, load_models


def evaluate_verifier(settings: Settings, path: Path | None) -> None:
    answers = read_lines(path or DEMO / "evals" / "verifier" / "answers.ndjson", LabelledAnswer)
    note("Loading the models.")
    verifier = build_verifier(load_models(settings))
    results = [(answer, answer.checked_by(verifier)) for answer in progress(answers, "Checking")]
    console().print(*verifier_tables(results))
