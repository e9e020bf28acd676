"""nova-assistant ask"""

import asyncio

from app.assistant.message import check_message
from app.cli.starting import start
from app.errors import SetupError
from app.settings import Settings


def ask(settings: Settings, question: str, as_json: bool) -> None:
    try:
        message = check_message(question)
    except ValueError as error:
        raise SetupError(f"Cannot ask that: {error}.") from None
    # Whoever has the data folder is staff, so the reply is not held for approval.
    dialogue = start(settings.model_copy(update={"mode": "auto"})).dialogue
    from app.assistant.dialogue import Request

    reply = asyncio.run(dialogue.respond(Request(message)))
    if as_json:
        from app.api.schemas import ChatResponse

        print(ChatResponse.of(reply).model_dump_json(indent=2))
        return
    print(reply.answer, end="\n\n" if reply.citations or reply.reason else "\n")
    for citation in reply.citations:
        place = citation.section + (f", page {citation.page}" if citation.page else "")
        print(f"[{citation.number}] {citation.title}: {place} ({citation.url or citation.document})")
    if reply.reason:
        print(f"Handoff: {reply.reason}")
