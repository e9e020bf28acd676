"""The routes that customers use."""

from typing import Annotated

from fastapi import APIRouter, Body
from fastapi.openapi.models import Example

from app.api.problems import documented
from app.api.schemas import ChatRequest, ChatResponse, Transcript, TranscriptMessage
from app.assistant.dialogue import Dialogue

_EXAMPLES = {
    "question": Example(
        summary="A first question", value={"message": "How much is shipping to the Balearic Islands?"}
    ),
    "follow_up": Example(
        summary="A follow-up",
        description="Ask the first question, then paste the `conversation_id` from its reply.",
        value={"message": "and to Portugal?", "conversation_id": "paste it here"},
    ),
    "uncovered": Example(
        summary="Something the documents do not cover", value={"message": "Do you rent out projectors?"}
    ),
    "person": Example(
        summary="Asking for a person", value={"message": "Could I speak to someone on your team?"}
    ),
    "spanish": Example(summary="In Spanish", value={"message": "¿Cuánto tarda el envío a Baleares?"}),
}


def chat_routes(dialogue: Dialogue) -> APIRouter:
    routes = APIRouter(tags=["Customers"], responses=documented(404, 422, 429, 503))

    @routes.post("/chat", responses=documented(400, 413))
    async def chat(body: Annotated[ChatRequest, Body(openapi_examples=_EXAMPLES)]) -> ChatResponse:
        """Answer a customer's message. To continue, send the reply's `conversation_id` with the next one."""
        return ChatResponse.of(*await dialogue.respond(body.message, body.conversation_id))

    @routes.get("/conversations/{conversation_id}")
    def read_conversation(conversation_id: str) -> Transcript:
        """The transcript, oldest first. Whoever holds the id can read it."""
        return Transcript(
            messages=[
                TranscriptMessage(
                    id=m.id, role=m.role, content=m.content, citations=(m.details or {}).get("citations", [])
                )
                for m in dialogue.conversations.transcript(conversation_id)
            ]
        )

    @routes.delete("/conversations/{conversation_id}", status_code=204)
    def erase_conversation(conversation_id: str) -> None:
        """Erase the conversation and its messages."""
        dialogue.conversations.erase(conversation_id)

    return routes
