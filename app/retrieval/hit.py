"""A passage found for a question, with what each stage made of it."""

from dataclasses import dataclass

from app.knowledge.document import Passage, Sentence


@dataclass(frozen=True)
class Hit:
    passage: Passage
    score: float
    similarity: float
    bm25: float
    # The pool's score, with the earlier messages counting as much as the question.
    topic_score: float = 0.0
    reranker_logit: float = 0.0
    # These three are set on the few passages that the judge reads.
    judge_logit: float | None = None
    confidence: float = 0.0
    sentence_scores: tuple[float, ...] = ()

    @property
    def best_sentence(self) -> Sentence:
        return self.passage.sentences[self.sentence_scores.index(max(self.sentence_scores))]

    def answers(self, min_confidence: float) -> bool:
        return self.judge_logit is not None and self.confidence >= min_confidence
