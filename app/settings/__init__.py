"""Every setting, read from NOVA_* variables and from a .env file in the working folder."""

import re
from dataclasses import fields
from datetime import date, datetime
from itertools import permutations
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

from pydantic import ValidationError, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.domain.profile import ShopProfile
from app.errors import SetupError
from app.outbox.senders import THIS_MACHINE
from app.settings.groups import (
    DEMO,
    Channels,
    Data,
    Desk,
    LanguageModel,
    LocalModels,
    Orders,
    Replies,
    Serving,
)

__all__ = ["DEMO", "Settings", "load_settings"]


_NEEDED_FOR_ORDERS = {
    "sql": ("database_url",),
    "http": ("url",),
    "shopify": ("url", "api_key"),
    "woocommerce": ("url", "api_key", "api_secret"),
}


class Settings(BaseSettings, Data, Serving, Replies, LocalModels, LanguageModel, Orders, Desk, Channels):
    model_config = SettingsConfigDict(
        env_prefix="NOVA_", env_file=".env", env_file_encoding="utf-8-sig", extra="ignore"
    )

    @model_validator(mode="before")
    @classmethod
    def _read_as_meant(cls, values: dict[str, Any]) -> dict[str, Any]:
        unset = {"llm_temperature": None} if values.get("llm_temperature") == "" else {}
        given = {name: value for name, value in values.items() if value != ""} | unset
        if re.match(r"https?://", str(given.get("kb")), re.I):
            given["source_url"] = given.pop("kb")
        return given

    @model_validator(mode="after")
    def _check_what_goes_together(self) -> Self:
        if self.llm_provider in ("openai", "anthropic") and not self.llm_model:
            raise ValueError(f"NOVA_LLM_MODEL must be set when NOVA_LLM_PROVIDER is {self.llm_provider}")
        for name in _NEEDED_FOR_ORDERS.get(self.orders, ()):
            if not getattr(self, f"orders_{name}"):
                raise ValueError(f"NOVA_ORDERS_{name.upper()} must be set when NOVA_ORDERS is {self.orders}")
        store = self.orders_url if self.orders in ("shopify", "woocommerce") else None
        secret_bearing = ("oidc_issuer", "mail_token_url", "zendesk_url")
        for name, url in (
            ("ORDERS_URL", store),
            *((one.upper(), getattr(self, one)) for one in secret_bearing),
        ):
            if url and url.scheme != "https" and url.host not in THIS_MACHINE:
                raise ValueError(f"NOVA_{name} must start with https, or keys would travel in the clear")
        for given, needed in (
            ("webhook_url", "webhook_secret"),
            ("oidc_issuer", "oidc_client_id"),
            ("oidc_issuer", "oidc_client_secret"),
            ("imap_url", "smtp_url"),
            ("mail_token_url", "mail_client_id"),
            ("mail_token_url", "mail_client_secret"),
            *permutations(("chatwoot_url", "chatwoot_token", "chatwoot_secret"), 2),
            ("zendesk_url", "zendesk_client_id"),
            ("zendesk_url", "zendesk_client_secret"),
            ("smtp_url", "email_from"),
            ("staff_emails", "smtp_url"),
        ):
            if getattr(self, given) and not getattr(self, needed):
                raise ValueError(f"NOVA_{needed.upper()} must be set when NOVA_{given.upper()} is")
        return self

    @property
    def address(self) -> str:
        """Where people reach this server."""
        host = "localhost" if self.host in ("0.0.0.0", "::") else self.host
        host = f"[{host}]" if ":" in host else host
        return str(self.public_url or f"http://{host}:{self.port}").rstrip("/")

    @property
    def profile(self) -> ShopProfile:
        return ShopProfile(**{field.name: getattr(self, field.name) for field in fields(ShopProfile)})

    @property
    def locked(self) -> set[str]:
        """Those of the profile that the console cannot change."""
        return self.model_fields_set.intersection(vars(self.profile))

    @property
    def sqlite_file(self) -> Path:
        return self.data / "assistant.db"

    @property
    def erasure_record(self) -> Path:
        return self.data / "erasures.jsonl"

    @property
    def database(self) -> str:
        return self.database_url or f"sqlite:///{quote(str(self.sqlite_file))}"

    def made_data_folder(self) -> Path:
        if self.data.resolve().is_relative_to(self.kb.resolve()):
            raise SetupError(
                f"The data folder {self.data} is inside the documents folder; move it with --data."
            )
        try:
            self.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise SetupError(f"The data folder {self.data} cannot be made ({error.strerror}).") from None
        return self.data

    @property
    def is_demo(self) -> bool:
        return self.kb.resolve() == (DEMO / "knowledge_base").resolve()

    @property
    def is_a_site_alone(self) -> bool:
        return self.source_url is not None and "kb" not in self.model_fields_set

    @property
    def base_url(self) -> str | None:
        return str(self.kb_base_url) if self.kb_base_url else None

    def today(self) -> date:
        return self.as_of or datetime.now(self.timezone).date()


def load_settings(**options: Any) -> Settings:
    """Settings from the environment, under any command-line options that were given."""
    try:
        return Settings(**{name: value for name, value in options.items() if value is not None})
    except ValidationError as error:
        first = error.errors()[0]
        cause = first["msg"].removeprefix("Value error, ")
        raise SetupError(
            f"NOVA_{str(first['loc'][0]).upper()} is wrong: {cause}." if first["loc"] else f"{cause}."
        ) from None
    except UnicodeDecodeError:
        raise SetupError("The .env file is not UTF-8 text; save it as UTF-8.") from None
