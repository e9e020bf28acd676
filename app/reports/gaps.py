"""Questions that went unanswered, got a doubtful answer or were marked down, grouped by meaning."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field
from sklearn.cluster import AgglomerativeClustering
from sklearn.feature_extraction import DictVectorizer
from sklearn.preprocessing import normalize

from app import thresholds
from app.domain.reply import Outcome
from app.language.words import word_use
from app.storage.replies import Exchange

MAX_QUESTIONS = 1000
# On the Zipf scale. Commoner words than this say nothing of the subject.
_TELLING = 5.5
_EXAMPLES = 5


class GapExample(BaseModel):
    message_id: str
    question: str
    answer: str


class Gap(BaseModel):
    question: str = Field(description="The most typical of the group.")
    count: int = Field(description="Conversations in which it was asked.")
    unanswered: int
    badly_rated: int
    last_asked: datetime
    doubtful: int = Field(description="Answered in part or with little confidence, and not yet rated.")
    examples: list[GapExample]


def find_gaps(failures: Sequence[Exchange], vectors: NDArray[np.float32]) -> list[Gap]:
    """Most asked first. `vectors` holds a unit vector for each failure's question."""
    if not failures:
        return []
    # Embeddings blur a brand or a place, which is often the whole of the question, so rare words count too.
    words = normalize(DictVectorizer().fit_transform([_rare_words(failure) for failure in failures]))
    likeness = (1 - thresholds.GAP_WORD_SHARE) * vectors @ vectors.T + thresholds.GAP_WORD_SHARE * (
        words @ words.T
    ).toarray()
    clustering = AgglomerativeClustering(
        None, metric="precomputed", linkage="average", distance_threshold=1 - thresholds.SAME_GAP
    )
    groups: dict[int, list[int]] = defaultdict(list)
    for row, label in enumerate(
        clustering.fit_predict(1 - likeness) if len(failures) > 1 else range(len(failures))
    ):
        groups[label].append(row)
    gaps = [_gap([failures[row] for row in rows], vectors[rows]) for rows in groups.values()]
    return sorted(gaps, key=lambda gap: (gap.count, gap.last_asked), reverse=True)


def _rare_words(failure: Exchange) -> dict[str, float]:
    words = re.findall(r"\w+", (failure.query or failure.question).lower())
    return {"": 0.0} | {word: max(0.0, _TELLING - word_use(word)) for word in words}


def _gap(members: Sequence[Exchange], vectors: NDArray[np.float32]) -> Gap:
    typical_first = [members[row] for row in np.argsort(-(vectors @ vectors.mean(0)), kind="stable")]
    distinct = {member.question.casefold(): member for member in typical_first}
    examples = [
        GapExample(message_id=m.reply.id, question=m.question, answer=m.reply.content)
        for m in distinct.values()
    ]
    unanswered = sum(member.reply.details.outcome is not Outcome.ANSWERED for member in members)
    return Gap(
        question=examples[0].question,
        count=len({member.reply.conversation_id for member in members}),
        unanswered=unanswered,
        badly_rated=sum(member.reply.is_marked_down for member in members),
        doubtful=sum(
            m.reply.details.outcome is Outcome.ANSWERED and not m.reply.is_marked_down for m in members
        ),
        last_asked=max(member.reply.created_at for member in members),
        examples=examples[:_EXAMPLES],
    )
