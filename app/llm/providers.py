"""Builds the client that the settings name."""

from dataclasses import dataclass, field
from pkgutil import resolve_name

import httpx

from app.errors import SetupError
from app.llm.anthropic import API_VERSION, Anthropic
from app.llm.client import LanguageModel
from app.llm.endpoint import Endpoint
from app.llm.openai_compatible import OpenAICompatible


@dataclass(frozen=True)
class Provider:
    # "openai", "anthropic", or the import path of a shop's own class.
    kind: str
    model: str
    base_url: str | None
    api_key: str | None = field(repr=False)
    temperature: float | None
    max_tokens: int
    max_tokens_field: str | None

    def connect(self, http: httpx.AsyncClient) -> LanguageModel:
        if self.kind == "openai":
            url = httpx.URL((self.base_url or "https://api.openai.com/v1").rstrip("/") + "/chat/completions")
            headers = {"Authorization": f"Bearer {self.api_key}"} if self.api_key else {}
            usual_field = "max_completion_tokens" if url.host == "api.openai.com" else "max_tokens"
            endpoint = Endpoint(http, str(url), headers, self.temperature)
            return OpenAICompatible(
                endpoint, self.model, self.max_tokens, self.max_tokens_field or usual_field
            )
        if self.kind == "anthropic":
            root = (self.base_url or "https://api.anthropic.com").rstrip("/").removesuffix("/v1")
            headers = {
                "anthropic-version": API_VERSION,
                **({"x-api-key": self.api_key} if self.api_key else {}),
            }
            return Anthropic(
                Endpoint(http, f"{root}/v1/messages", headers, self.temperature), self.model, self.max_tokens
            )
        return _own_class(self.kind)


def _own_class(path: str) -> LanguageModel:
    try:
        model: LanguageModel = resolve_name(path)()
    except Exception as error:
        raise SetupError(f"The provider {path} cannot be used ({type(error).__name__}: {error}).") from None
    if not callable(getattr(model, "stream", None)):
        raise SetupError(f"The provider {path} has no stream method.")
    return model
