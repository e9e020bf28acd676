"""Builds every part once, from the settings."""

import httpx
import sqlalchemy as sa
from cachetools import LRUCache

from app.answering.prompt import DEFAULT_TEMPLATE, PromptBuilder
from app.answering.writer import Writer
from app.assistant.dialogue import Dialogue
from app.assistant.phrasebook import Phrasebook
from app.assistant.turn import Assistant
from app.errors import SetupError
from app.inference.models import Models
from app.inference.runtime import Runtime
from app.llm.openai_compatible import OpenAICompatible
from app.retrieval.library import Library, Progress
from app.settings import Settings
from app.storage.conversations import Conversations
from app.storage.database import open_database
from app.storage.embeddings import EmbeddingCache


def load_models(settings: Settings) -> Models:
    return Models.load(Runtime.choose(settings.device, settings.precision), settings.embedding_model)


def build_dialogue(
    settings: Settings,
    http: httpx.AsyncClient,
    models: Models | None = None,
    progress: Progress | None = None,
) -> Dialogue:
    # The models come last, so that a wrong file or setting is reported without the wait.
    phrases = Phrasebook(settings.emergency_number, settings.wording)
    writer = _build_writer(settings, http)
    engine = _open_storage(settings)
    models = models or load_models(settings)
    library = Library(settings.kb, models, EmbeddingCache(engine), settings.document_language, progress)
    assistant = Assistant(
        library,
        models,
        phrases,
        writer,
        settings.min_confidence,
        settings.today,
        LRUCache(settings.cache_size),
    )
    return Dialogue(assistant, Conversations(engine))


def _open_storage(settings: Settings) -> sa.Engine:
    if settings.data.resolve().is_relative_to(settings.kb.resolve()):
        raise SetupError(
            f"The data folder {settings.data} is inside the documents folder; move it with --data."
        )
    try:
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(f"The data folder {settings.data} cannot be made ({error.strerror}).") from None
    return open_database(
        settings.database_url or sa.URL.create("sqlite", database=str(settings.data / "assistant.db"))
    )


def _build_writer(settings: Settings, http: httpx.AsyncClient) -> Writer | None:
    if settings.llm_provider == "none" or not settings.llm_model:
        return None
    is_openai = settings.llm_base_url.host == "api.openai.com"
    model = OpenAICompatible(
        http,
        base_url=str(settings.llm_base_url),
        model=settings.llm_model,
        api_key=settings.llm_api_key.get_secret_value() if settings.llm_api_key else None,
        temperature=settings.llm_temperature,
        max_tokens=settings.llm_max_tokens,
        max_tokens_field=settings.llm_max_tokens_field
        or ("max_completion_tokens" if is_openai else "max_tokens"),
        timeout=settings.llm_timeout,
    )
    template = settings.llm_prompt or DEFAULT_TEMPLATE
    return Writer(model, PromptBuilder(template, settings.shop_name, settings.llm_prompt_tokens))
