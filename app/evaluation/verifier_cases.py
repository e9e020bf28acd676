"""Scores the checks alone, on replies that are known to be faithful or corrupted."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from pydantic import BaseModel, Field
from rich.table import Table

from app.answering.checking import ReplyChecker
from app.answering.excerpts import Excerpt
from app.answering.model_reply import WrittenSentence
from app.answering.quotes import QuoteFinder
from app.answering.verifier import VerificationTask
from app.domain.trace import Stopwatch
from app.llm.calls import TurnUsage
from app.locales import ENGLISH, LANGUAGES
from app.retrieval.index import Index
from app.terminal import table


class LabelledReply(BaseModel):
    question: str
    sentences: list[WrittenSentence] = Field(min_length=1)
    faithful: bool
    language: str = ENGLISH
    kind: str = ""

    async def is_sent(self, checker: ReplyChecker, index: Index) -> bool:
        """As if the model had been sent every section."""
        sections = dict.fromkeys(map(index.sections.of, index.passages))
        finder = QuoteFinder([Excerpt(section.passages[0], section.sentences) for section in sections])
        language = self.language if self.language in LANGUAGES else None
        task = VerificationTask([self.question], finder, language, index.zones.names_in(self.question))
        spent = checker.reviewer.llm.start_turn() if checker.reviewer else TurnUsage(0)
        checked = await checker.check(self.sentences, task, spent, Stopwatch())
        return not any(sentence.cause for sentence in checked)


def verifier_tables(results: Sequence[tuple[LabelledReply, bool]]) -> list[Table]:
    languages, kinds = defaultdict(list), defaultdict(list)
    for reply, is_sent in results:
        label = "faithful, sent" if reply.faithful else "corrupted, stopped"
        languages[label, "English" if reply.language == ENGLISH else "others"].append(
            is_sent == reply.faithful
        )
        kinds[label, reply.kind].append(is_sent == reply.faithful)
    return [
        table(
            f"By {name}",
            ["replies", name, "share", "count"],
            (
                [*key, f"{fmean(right):.3f}", f"{sum(right)}/{len(right)}"]
                for key, right in sorted(groups.items())
            ),
        )
        for name, groups in (("language", languages), ("kind", kinds))
    ]
