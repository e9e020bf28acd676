"""Builds the client that the settings name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import Any

import httpx

from app.errors import SetupError
from app.llm.anthropic import API_VERSION, Anthropic
from app.llm.client import LanguageModel
from app.llm.endpoint import Endpoint
from app.llm.openai_compatible import OpenAICompatible
from app.llm.quirks import QUIRKS

_COMPLETIONS = "/chat/completions"


@dataclass(frozen=True)
class Provider:
    # "openai", "anthropic", or the import path of a shop's own class.
    kind: str
    model: str
    base_url: str | None
    api_key: str | None = field(repr=False)
    temperature: float | None
    max_tokens: int
    max_tokens_field: str | None = None
    reasoning_effort: str | None = None
    extra_fields: Mapping[str, Any] = field(default_factory=dict)

    def connect(self, http: httpx.AsyncClient) -> LanguageModel:
        if self.kind == "openai":
            return self._openai(http)
        return self._anthropic(http) if self.kind == "anthropic" else _own_class(self.kind)

    def _openai(self, http: httpx.AsyncClient) -> OpenAICompatible:
        # Azure's dated address has a query, and its portal shows that with the whole path.
        base = httpx.URL(self.base_url or "https://api.openai.com/v1")
        server, path = QUIRKS.server_at(str(base.copy_with(path=base.path))), base.path.rstrip("/")
        url = base.copy_with(path=f"{path.removesuffix(_COMPLETIONS) or server.path}{_COMPLETIONS}")
        name, scheme = (server.key_header, "") if server.key_header else ("Authorization", "Bearer ")
        effort = self.reasoning_effort or server.reasoning_effort
        fields = {
            "model": self.model,
            "temperature": self.temperature,
            self.max_tokens_field or server.max_tokens_field: self.max_tokens,
            **(QUIRKS.no_reasoning if effort == "none" else {"reasoning_effort": effort}),
        }
        headers = {name: scheme + self.api_key} if self.api_key else {}
        endpoint = Endpoint(http, str(url), headers, self.api_key, self.extra_fields)
        return OpenAICompatible(endpoint, fields, may_turn_reasoning_off=not effort)

    def _anthropic(self, http: httpx.AsyncClient) -> Anthropic:
        root = (self.base_url or "https://api.anthropic.com").rstrip("/").removesuffix("/v1")
        headers = {"anthropic-version": API_VERSION, **({"x-api-key": self.api_key} if self.api_key else {})}
        endpoint = Endpoint(http, f"{root}/v1/messages", headers, self.api_key, self.extra_fields)
        fields = {"model": self.model, "temperature": self.temperature, "max_tokens": self.max_tokens}
        # Some of its models cannot stop reasoning, and it has no effort below this.
        effort = "low" if self.reasoning_effort in ("none", "minimal") else self.reasoning_effort
        return Anthropic(endpoint, fields, effort)


def _own_class(path: str) -> LanguageModel:
    try:
        model: LanguageModel = resolve_name(path)()
    except Exception as error:
        raise SetupError(f"The provider {path} cannot be used ({type(error).__name__}: {error}).") from None
    if not callable(getattr(model, "stream", None)):
        raise SetupError(f"The provider {path} has no stream method.")
    return model
