"""One turn, from admission to the stored reply. Every channel, the playground and the evals come here."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from anyio import to_thread

from app.answering.answerer import Answerer
from app.chat.admission import Admission
from app.chat.answers import seek_answer
from app.chat.cache import ReplyCache
from app.chat.context import Outdated, TurnContext
from app.chat.finishing import ReplyFinisher
from app.chat.fixed_replies import fixed_reply, incident_reply
from app.chat.guidance import StaffGuidance
from app.chat.handoff import HandoffPolicy
from app.chat.order_routing import OrderRouter
from app.chat.other_questions import with_other_questions
from app.chat.recorder import TurnRecorder
from app.chat.routing import Route, route
from app.chat.screening import screen
from app.chat.search import search_beside_a_ticket
from app.chat.understanding import read_subject, understand
from app.domain.message import IncomingMessage
from app.domain.profile import ShopProfile
from app.domain.reply import SentReply
from app.domain.trace import Stopwatch
from app.errors import Unavailable
from app.inference.models import Models
from app.language.wording import Wording
from app.observability.metrics import Monitor
from app.retrieval.manager import IndexManager
from app.storage.message_rules import MessageRule

_ATTEMPTS = 5


@dataclass
class ChatService:
    admission: Admission
    indexes: IndexManager
    models: Models
    wording: Wording
    profile: Callable[[], ShopProfile]
    rules: Callable[[], Sequence[MessageRule]]
    guidance: StaffGuidance
    cache: ReplyCache
    orders: OrderRouter
    answerer: Answerer
    handoff: HandoffPolicy
    finisher: ReplyFinisher
    recorder: TurnRecorder
    monitor: Monitor

    async def respond(self, message: IncomingMessage, watch: Stopwatch | None = None) -> SentReply:
        async with self.admission.admit(message.conversation_id):
            for _ in range(_ATTEMPTS):
                with suppress(Outdated):
                    return await self._take_turn(self.new_turn(message, watch or Stopwatch()))
        raise Unavailable("The documents keep changing, and nothing was stored. Send the message again.")

    async def _take_turn(self, turn: TurnContext) -> SentReply:
        if sent_before := await to_thread.run_sync(self.recorder.load, turn):
            return sent_before
        await screen(turn, self.orders.dialog.access)
        await read_subject(turn, self.models)
        if not self.cache.fill(turn, leads := self.answerer.leads):
            await understand(turn, self.models)
            chosen = await route(turn, self.guidance, self.orders, leads)
            match await seek_answer(turn, chosen, self.answerer, self.orders):
                case Route.ORDER_DIALOG:
                    turn.reply = await with_other_questions(turn, await self.orders.reply(turn), self.models)
                # In draft mode nothing from the documents is sent unseen, and this reply cannot wait.
                case Route.INCIDENT if turn.profile.mode != "draft":
                    turn.reply = incident_reply(
                        turn, await search_beside_a_ticket(turn, self.models), self.wording
                    )
                case Route.INCIDENT | Route.FIXED_REPLY:
                    turn.reply = fixed_reply(turn, self.wording)
                case Route.TICKET:
                    turn.reply = None
            self.orders.after_an_answer(turn)
            self.guidance.suggest(turn)
            self.cache.keep(turn, leads)
        return await to_thread.run_sync(self._hand_off_and_record, turn)

    def _hand_off_and_record(self, turn: TurnContext) -> SentReply:
        with self.recorder.transaction(turn) as records:
            reply = self.handoff.apply(records, turn)
            reply = self.finisher.finish(turn, reply)
            self.handoff.leave_draft_with_agents(records, turn)
            sent = self.recorder.record(records, turn, reply)
        if turn.reply and not turn.message.trial:
            self.monitor.note_turn(turn.draft or reply, turn.trace, turn.watch)
        return sent

    def new_turn(self, message: IncomingMessage, watch: Stopwatch) -> TurnContext:
        day = (message.trial and message.trial.day) or self.indexes.today()
        profile = replace(self.profile(), mode="draft") if message.holds else self.profile()
        return TurnContext(message, self.indexes.snapshot, day, profile, self.rules(), watch)
