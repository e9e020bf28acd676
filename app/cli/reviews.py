"""nova-assistant reviews"""

import csv
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from app.errors import Invalid, SetupError
from app.insights.reviews import FOLDS, Review, bag_of_words, by_product, read_reviews
from app.knowledge.document import UnreadableDocument
from app.knowledge.formats.csv import csv_rows
from app.language.detection import detect_language
from app.locales import ENGLISH
from app.reports.spreadsheet import as_csv
from app.settings import Settings
from app.terminal import console, note, progress, table

MAX_BYTES = 100_000_000
_UNREAD = "not English"


def summarise_reviews(settings: Settings, path: Path, output: Path | None) -> None:
    reviews = _read(path)
    if output and output.exists() and output.samefile(path):
        raise SetupError("--output would overwrite the reviews; name another file.")
    note("Loading the model.")
    from app.inference.catalogue import SENTIMENT
    from app.inference.runtime import Runtime
    from app.inference.sentiment import Sentiment

    model, start = Sentiment(SENTIMENT, Runtime.choose(settings.device).device), time.perf_counter()
    readings = [
        model.read(review.text) if detect_language(review.text[:500], ENGLISH) == ENGLISH else (_UNREAD, 0.0)
        for review in progress(reviews, "Reading")
    ]
    seconds, sentiments = time.perf_counter() - start, [label for label, _ in readings]
    rows = []
    for product, n in by_product(reviews, sentiments).items():
        counts = map(str, (n.total(), n["positive"], n["negative"], n[_UNREAD]))
        rows.append([product or "(no product)", *counts, _share(n["positive"], n["negative"])])
    console().print(
        table("By product", ["product", "reviews", "positive", "negative", _UNREAD, "pleased"], rows)
    )
    _compare(reviews, sentiments, seconds / len(reviews))
    if output:
        labelled = (
            {**vars(review), "sentiment": label, "confidence": round(share, 3)}
            for review, (label, share) in zip(reviews, readings, strict=True)
        )
        try:
            output.write_bytes(as_csv(["product", "text", "label", "sentiment", "confidence"], labelled))
        except OSError as error:
            raise SetupError(f"{output} cannot be written ({error.strerror}).") from None


def _read(path: Path) -> list[Review]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise SetupError(f"{path} is over {MAX_BYTES // 1_000_000} MB; split it.")
        return read_reviews(csv_rows(path.read_bytes()))
    except OSError as error:
        raise SetupError(f"{path} cannot be read ({error.strerror}).") from None
    except UnreadableDocument as error:
        raise SetupError(f"{error.about(str(path))}.") from None
    except (Invalid, csv.Error) as error:
        raise SetupError(f"{path}: {error}.") from None


def _compare(reviews: Sequence[Review], sentiments: Sequence[str], seconds_each: float) -> None:
    pairs = [(review, said) for review, said in zip(reviews, sentiments, strict=True) if review.label]
    if not pairs:
        return
    labelled, start = [review for review, _ in pairs], time.perf_counter()
    accuracy = mean(review.label == said for review, said in pairs)
    rows = [["Pretrained transformer", f"{accuracy:.3f}", f"{1000 * seconds_each:.2f}"]]
    if guesses := bag_of_words(labelled):
        accuracy = mean(review.label == guess for review, guess in zip(labelled, guesses, strict=True))
        each = 1000 * (time.perf_counter() - start) / len(labelled)
        rows.append([f"Bag of words, {FOLDS}-fold", f"{accuracy:.3f}", f"{each:.2f}"])
    else:
        note(f"The bag-of-words model needs {FOLDS} positive and {FOLDS} negative labels.")
    console().print(table(f"Against {len(pairs)} labels", ["model", "accuracy", "ms a review"], rows))


def _share(positive: int, negative: int) -> str:
    return f"{positive / (positive + negative):.0%}" if positive + negative else ""
