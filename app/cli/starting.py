"""The slow start that the commands share."""

from typing import TYPE_CHECKING

import httpx

from app.cli.terminal import note, progress
from app.inference.threads import in_passing_thread
from app.settings import Settings

if TYPE_CHECKING:
    from app.assistant.dialogue import Dialogue


def start(settings: Settings) -> "Dialogue":
    note("Loading the models. The first start downloads them: about 1.8 GB.")
    from app.main import build_dialogue

    dialogue = in_passing_thread(lambda: build_dialogue(settings, httpx.AsyncClient(), progress=progress))
    assistant = dialogue.assistant
    if not assistant.library.edition.index_for(assistant.today()).passages:
        note(
            f"No document in {settings.kb} is in force for customers, so every question will go to a person."
        )
    return dialogue
