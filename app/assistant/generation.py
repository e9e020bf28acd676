"""The language model's part of one turn. Only masked words reach the model."""

from dataclasses import dataclass, field

from app.answering.drafts import Draft
from app.answering.quoting import Answer, choose_excerpts
from app.answering.rewriter import Rewriter
from app.answering.writer import Brief, Writer
from app.assistant.decision import Decision
from app.assistant.reply import History
from app.assistant.trace import Stopwatch, Trace, TracedDraft
from app.guards.masking import Placeholders
from app.language.parts import shorten
from app.llm.client import ModelFailure, ProviderDown
from app.retrieval.index import Index


@dataclass(frozen=True)
class LanguageHelp:
    writer: Writer
    rewriter: Rewriter


@dataclass
class Generation:
    help: LanguageHelp
    index: Index
    message: str
    history: History
    watch: Stopwatch
    _placeholders: Placeholders = field(default_factory=Placeholders)
    _drafts: list[Draft] = field(default_factory=list)
    _rewritten: str | None = None
    _masked_texts: list[str] | None = None

    def __post_init__(self) -> None:
        self._meter = self.help.writer.caller.start_turn()

    async def standalone_question(self, decision: Decision) -> str | None:
        earlier, message = await self._masked()
        try:
            with self.watch.stage("rewriting"):
                self._rewritten = await self.help.rewriter.rewrite(
                    shorten(message), earlier, decision.language, self._meter
                )
        except ProviderDown:
            raise
        except ModelFailure:
            return None
        return self._rewritten and self._placeholders.restore(self._rewritten)

    async def answer(self, decision: Decision) -> Answer:
        """A checked answer; NoAnswer; or ModelFailure."""
        if (self.index.language, decision.language) == ("es", "en"):
            raise ModelFailure("an English reply cannot be checked against Spanish documents")
        earlier, message = await self._masked()
        best = [hits[0] for hits in decision.answers]
        keys = [(hit.passage, hit.best_sentence.text) for hit in best]
        brief = Brief(
            self._rewritten or message,
            "\n".join(earlier) if decision.is_follow_up and earlier and not self._rewritten else None,
            decision.language,
            choose_excerpts(decision.answers),
            keys,
            decision.has_unanswered_part,
        )
        return await self.help.writer.write(brief, self._meter, self._drafts, self.watch.stage)

    def record(self, trace: Trace) -> None:
        writer, meter = self.help.writer, self._meter
        trace.prompt_version, trace.rewritten_query = writer.prompts.template.version, self._rewritten
        trace.drafts = [TracedDraft.of(draft) for draft in self._drafts]
        trace.add_spending(writer.caller.name, meter, writer.caller.cost(meter))

    async def _masked(self) -> tuple[list[str], str]:
        if self._masked_texts is None:
            texts = [*self.history.customer_messages, self.message]
            with self.watch.stage("masking"):
                self._masked_texts = await self.help.writer.lanes.run(
                    lambda: self._placeholders.mask(texts, self.index.masker)
                )
        *earlier, message = self._masked_texts
        return [shorten(text) for text in earlier], message
