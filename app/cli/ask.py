"""nova-assistant ask"""

import asyncio

from app.errors import SetupError
from app.guards.messages import check_message
from app.settings import Settings
from app.wiring.startup import start


def ask(settings: Settings, question: str, as_json: bool) -> None:
    try:
        message = check_message(question)
    except ValueError as error:
        raise SetupError(f"Cannot ask that: {error}.") from None
    chat = start(settings).chat
    from app.channels.channel import exchange
    from app.channels.command_line import CommandLineChannel

    asyncio.run(exchange(chat, CommandLineChannel(as_json), message))
