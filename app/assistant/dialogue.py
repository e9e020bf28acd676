"""A turn with memory: reads the conversation, replies, and stores both before anything is sent."""

from dataclasses import asdict, dataclass

from anyio import to_thread
from pydantic_core import to_jsonable_python

from app.assistant.reply import History, Reply
from app.assistant.turn import Assistant
from app.storage.conversations import Conversations, StoredTurn

_MESSAGES_READ = 20


@dataclass(frozen=True)
class Dialogue:
    assistant: Assistant
    conversations: Conversations

    async def respond(self, message: str, conversation_id: str | None) -> tuple[StoredTurn, Reply]:
        history = await to_thread.run_sync(self._history, conversation_id) if conversation_id else History()
        reply = await self.assistant.reply(message, history)
        details = {
            "outcome": reply.outcome,
            "reason": reply.reason,
            "confidence": reply.confidence,
            "citations": to_jsonable_python([asdict(citation) for citation in reply.citations]),
        }
        return await to_thread.run_sync(
            self.conversations.add_turn, conversation_id, message, reply.answer, details
        ), reply

    def _history(self, conversation_id: str) -> History:
        messages = self.conversations.transcript(conversation_id, last=_MESSAGES_READ)
        history = History()
        for question, answer in zip(messages[::2], messages[1::2], strict=True):
            history = history.after(question.content, (answer.details or {}).get("reason"))
        return history
