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
    turn, reply = asyncio.run(start(settings).respond(message, None))
    if as_json:
        from app.api.schemas import ChatResponse

        print(ChatResponse.of(turn, reply).model_dump_json(indent=2))
        return
    print(reply.answer, end="\n\n" if reply.citations or reply.reason else "\n")
    for citation in reply.citations:
        print(
            f"[{citation.number}] {citation.title}: {citation.section} ({citation.url or citation.document})"
        )
    if reply.reason:
        print(f"Handoff: {reply.reason}")
