"""Reads quirks.yaml."""

import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel


class Server(BaseModel):
    address: re.Pattern[str]
    # Unset: a bearer token.
    key_header: str | None = None
    # For an address that was given without one.
    path: str = "/v1"
    # Ollama reads only max_tokens, which OpenAI's reasoning models refuse.
    max_tokens_field: str = "max_tokens"
    reasoning_effort: str | None = None


class Quirks(BaseModel):
    servers: list[Server]
    no_reasoning: dict[str, Any]
    refusable: dict[str, str]
    other_names: dict[str, str]

    def server_at(self, url: str) -> Server:
        return next(server for server in self.servers if server.address.search(url))

    def field_at_fault(self, fields: Iterable[str], reason: str) -> str | None:
        suspects = (name for name in self.refusable if name in fields)
        return next((name for name in suspects if re.search(self.refusable[name], reason, re.I)), None)

    def without(self, refused: Collection[str], body: Mapping[str, Any]) -> dict[str, Any]:
        named = ((self.other_names.get(key) if key in refused else key, value) for key, value in body.items())
        return {name: value for name, value in named if name}


QUIRKS = Quirks.model_validate(yaml.safe_load(Path(__file__).with_name("quirks.yaml").read_text("utf-8")))
