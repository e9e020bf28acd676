"""A sheet of reviews, their sentiment by product, and whether the pretrained model earns its cost."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline

from app.errors import Invalid
from app.locales import cue, cue_words

FOLDS = 5
# For each, the names that it goes by, likeliest first.
_COLUMNS = {"text": ["review"], "product": ["product", "product_id"], "label": ["label", "stars"]}
_HEADINGS = {
    role: [w for k in _COLUMNS[role] for w in cue_words(f"{k}_column", "files")] for role in _COLUMNS
}
_OF_STARS = cue_words("stars_column", "files")
_LABELS = {cue("positive", "files"): "positive", f"{cue('negative', 'files')}|-1": "negative"}
_NO_SIDE = re.compile(f"|{cue('neutral', 'files')}")
_STARS = {1: "negative", 2: "negative", 3: None, 4: "positive", 5: "positive"}
_ROWS_ABOVE_THE_HEADER = 20


@dataclass(frozen=True)
class Review:
    product: str
    text: str
    label: str | None


def read_reviews(rows: Sequence[Sequence[str]]) -> list[Review]:
    for start, header in enumerate(rows[:_ROWS_ABOVE_THE_HEADER]):
        names = [re.sub(r"\W+", "_", cell.strip().lower()) for cell in header]
        found = {
            role: next((names.index(n) for n in known if n in names), None)
            for role, known in _HEADINGS.items()
        }
        if found["text"] is not None:
            cells = {role: slice(0) if at is None else slice(at, at + 1) for role, at in found.items()}
            below = rows[start + 1 :]
            table = [{role: "".join(row[at]).strip() for role, at in cells.items()} for row in below]
            return _reviews([row for row in table if row["text"]], names[found["label"] or 0] in _OF_STARS)
    raise Invalid("no column is headed review, text, body or comment")


def _reviews(table: Sequence[dict[str, str]], are_stars: bool) -> list[Review]:
    if not table:
        raise Invalid("it holds no review")
    written = {row["label"].lower().replace(",", ".").removesuffix(".0") for row in table} - {""}
    is_binary = {value for value in written if not _NO_SIDE.fullmatch(value)} <= {"0", "1", "-1"}
    is_binary &= not are_stars or bool(written & {"0", "-1"})
    zero = None if "-1" in written else "negative"
    numbers = {"0": zero, "1": "positive"} if is_binary else {str(n): label for n, label in _STARS.items()}
    return [Review(row["product"], row["text"], _label(row["label"], numbers)) for row in table]


def _label(written: str, numbers: dict[str, str | None]) -> str | None:
    value = written.lower().replace(",", ".").removesuffix(".0")
    if stars := re.fullmatch(rf"(\d)(?:\.5)?(?: ?(?:/ ?5|{cue('stars', 'files')}))?", value):
        value = stars[1]
    if value in numbers or _NO_SIDE.fullmatch(value):
        return numbers.get(value)
    if label := next((label for pattern, label in _LABELS.items() if re.fullmatch(pattern, value)), None):
        return label
    raise Invalid(f"the label '{written[:40]}' is not positive, negative, neutral, 0 or 1, or 1 to 5 stars")


def by_product(reviews: Sequence[Review], sentiments: Sequence[str]) -> dict[str, Counter[str]]:
    """Most complained of first. A name is one product however it is capitalised."""
    spellings: dict[str, str] = {}
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for review, sentiment in zip(reviews, sentiments, strict=True):
        counts[spellings.setdefault(review.product.casefold(), review.product)][sentiment] += 1
    return dict(sorted(counts.items(), key=lambda item: (-item[1]["negative"], item[0])))


def bag_of_words(reviews: Sequence[Review]) -> list[str] | None:
    """Each review's label, from a model that was fitted on the others. None if there are too few."""
    labels = [review.label for review in reviews]
    if min(labels.count("positive"), labels.count("negative")) < FOLDS:
        return None
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, token_pattern=r"\w+|[^\w\s]")
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=0)
    model = make_pipeline(words, LogisticRegression(C=10, max_iter=1000))
    return list(cross_val_predict(model, [review.text for review in reviews], labels, cv=folds))
