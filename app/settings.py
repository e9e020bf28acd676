"""Every setting, read from NOVA_* variables and from a .env file in the working folder."""

import os
import re
from datetime import date, datetime
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

import limits
from pydantic import (
    AnyUrl,
    BeforeValidator,
    Field,
    HttpUrl,
    SecretStr,
    UrlConstraints,
    ValidationError,
    field_validator,
    model_validator,
    validate_email,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from app.desk.hours import Hours
from app.errors import SetupError
from app.inference.catalogue import ENGLISH_EMBEDDER

_PACKAGE = Path(__file__).parent
# A wheel carries the demo inside the package; a checkout has it at the top level.
DEMO = _PACKAGE / "demo" if (_PACKAGE / "demo").is_dir() else _PACKAGE.parent

CommaList = Annotated[list[str], NoDecode]
Amount = Annotated[
    float,
    Field(ge=0, allow_inf_nan=False),
    BeforeValidator(lambda value: value.replace(",", ".") if isinstance(value, str) else value),
]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="NOVA_", env_file=".env", env_file_encoding="utf-8-sig", extra="ignore"
    )

    kb: Path = DEMO / "knowledge_base"
    data: Path = Path("data")
    database_url: str | None = None
    document_language: Literal["en", "es"] | None = None
    timezone: ZoneInfo | None = None
    as_of: date | None = None

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=1, le=65535)
    staff_key: SecretStr | None = None
    rate_limit: str = "60/minute"
    cors_origins: CommaList = []
    trusted_proxies: CommaList = []

    min_confidence: float = Field(0.5, ge=0, le=1)
    shop_name: str | None = None
    emergency_number: str = "112"
    wording: Path | None = None
    cache_size: int = Field(2000, ge=0)

    embedding_model: str = ENGLISH_EMBEDDER
    device: Literal["auto", "cpu", "cuda"] = "auto"
    precision: Literal["auto", "fp32", "bf16", "int8"] = "auto"

    llm_provider: str = "none"
    llm_base_url: HttpUrl | None = None
    llm_model: str | None = None
    llm_api_key: SecretStr | None = None
    llm_temperature: Annotated[float, Field(ge=0, le=2)] | None = 0.1
    llm_max_tokens: int = Field(400, ge=1)
    llm_max_tokens_field: Literal["max_tokens", "max_completion_tokens"] | None = None
    llm_prompt_tokens: int = Field(2500, ge=500)
    llm_timeout: float = Field(30, gt=0)
    llm_deadline: float | None = Field(None, gt=0)
    llm_retries: int = Field(2, ge=0, le=10)
    llm_attempts: int = Field(2, ge=1, le=10)
    llm_daily_tokens: Annotated[int, Field(ge=0)] | None = 2_000_000
    llm_input_price: Amount = 0
    llm_output_price: Amount = 0
    llm_prompt: Path | None = None

    orders: Literal["none", "demo", "sql", "http"] = "none"
    orders_database_url: SecretStr | None = None
    orders_url: HttpUrl | None = None
    orders_api_key: SecretStr | None = None
    customer_token_secret: SecretStr | None = Field(None, min_length=32)
    return_rules: Path | None = None
    data_columns: CommaList = [
        *(
            f"orders.{name}"
            for name in ("id", "status", "placed_on", "delivered_on", "region", "is_member", "total")
        ),
        *(
            f"order_items.{name}"
            for name in ("order_id", "sku", "name", "category", "quantity", "unit_price")
        ),
    ]

    judge_provider: str | None = None
    judge_base_url: HttpUrl | None = None
    judge_api_key: SecretStr | None = None

    mode: Literal["auto", "draft", "staff"] = "auto"
    opening_hours: str | None = None
    staff_silence_minutes: float = Field(30, gt=0, le=525_600)
    human_cost: Amount | None = None
    currency: str = Field("EUR", pattern="^[A-Za-z]{3}$")
    public_url: HttpUrl | None = None
    privacy_url: HttpUrl | None = None
    webhook_url: HttpUrl | None = None
    webhook_secret: SecretStr | None = None
    smtp_url: (
        Annotated[AnyUrl, UrlConstraints(allowed_schemes=["smtp", "smtps"], host_required=True)] | None
    ) = None
    email_from: str | None = None
    staff_emails: CommaList = []
    email_delay_seconds: float = Field(60, ge=0, le=86_400)

    @model_validator(mode="before")
    @classmethod
    def _empty_means_unset(cls, values: dict[str, Any]) -> dict[str, Any]:
        unset = {"llm_temperature": None} if values.get("llm_temperature") == "" else {}
        return {name: value for name, value in values.items() if value != ""} | unset

    @field_validator("cors_origins", "trusted_proxies", "staff_emails", "data_columns", mode="before")
    @classmethod
    def _split_on_commas(cls, value: object) -> object:
        return (
            [item.strip().rstrip("/") for item in value.split(",") if item.strip()]
            if isinstance(value, str)
            else value
        )

    @field_validator("kb", "data", "wording", "llm_prompt", "return_rules")
    @classmethod
    def _expand_home(cls, path: Path | None) -> Path | None:
        return Path(os.path.expanduser(path)) if path else None  # noqa: PTH111 (Path's own raises on ~nobody)

    @field_validator("cors_origins")
    @classmethod
    def _check_origins(cls, origins: list[str]) -> list[str]:
        if not all(
            origin == "*" or (origin.startswith(("http://", "https://")) and origin.count("/") == 2)
            for origin in origins
        ):
            raise ValueError("write each origin as https://shop.example, with no path")
        return origins

    @field_validator("rate_limit")
    @classmethod
    def _check_rate_limit(cls, value: str) -> str:
        if value.lower() != "off":
            try:
                (limit,) = limits.parse_many(value)
            except ValueError:
                raise ValueError("write a rate such as 30/minute, or off") from None
            if not limit.amount:
                raise ValueError("a rate of 0 would refuse every request; write off to lift the limit")
        return value.lower()

    @field_validator("staff_key", "llm_api_key", "judge_api_key", "orders_api_key")
    @classmethod
    def _check_key(cls, key: SecretStr | None) -> SecretStr | None:
        text = key.get_secret_value().strip() if key else ""
        if not (text.isascii() and text.isprintable()):
            raise ValueError("a key travels in an HTTP header, so it must be plain ASCII")
        return SecretStr(text) if text else None

    @field_validator("llm_provider")
    @classmethod
    def _check_provider(cls, value: str) -> str:
        if value.lower() in ("none", "openai", "anthropic"):
            return value.lower()
        if not re.fullmatch(r"[\w.]+[.:]\w+", value):
            raise ValueError("write none, openai, anthropic, or an import path such as my_shop.llm:Client")
        return value

    @field_validator("llm_daily_tokens", mode="before")
    @classmethod
    def _off_means_no_cap(cls, value: object) -> object:
        return None if str(value).lower() == "off" else value

    @field_validator("mode", "orders", mode="before")
    @classmethod
    def _ignore_case(cls, value: object) -> str:
        return str(value).lower()

    @field_validator("opening_hours")
    @classmethod
    def _check_hours(cls, text: str | None) -> str | None:
        return text if text and Hours(text) else None

    @field_validator("webhook_secret")
    @classmethod
    def _check_secret(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret and not re.fullmatch(
            r"(whsec_)?([A-Za-z0-9+/]{4}){7,}[A-Za-z0-9+/]{2}[A-Za-z0-9+/=]{2}", secret.get_secret_value()
        ):
            raise ValueError(
                "write whsec_ and then at least 24 bytes in base64, as from: openssl rand -base64 32"
            )
        return secret

    @field_validator("email_from", "staff_emails")
    @classmethod
    def _check_addresses(cls, value: str | list[str] | None) -> str | list[str] | None:
        for address in [value] if isinstance(value, str) else value or []:
            validate_email(address)
        return value

    @model_validator(mode="after")
    def _check_what_goes_together(self) -> Self:
        if self.llm_provider in ("openai", "anthropic") and not self.llm_model:
            raise ValueError(f"NOVA_LLM_MODEL must be set when NOVA_LLM_PROVIDER is {self.llm_provider}")
        address = {"sql": "orders_database_url", "http": "orders_url"}.get(self.orders)
        if address and not getattr(self, address):
            raise ValueError(f"NOVA_{address.upper()} must be set when NOVA_ORDERS is {self.orders}")
        for given, needed in (
            ("webhook_url", "webhook_secret"),
            ("smtp_url", "email_from"),
            ("staff_emails", "smtp_url"),
        ):
            if getattr(self, given) and not getattr(self, needed):
                raise ValueError(f"NOVA_{needed.upper()} must be set when NOVA_{given.upper()} is")
        return self

    @property
    def address(self) -> str:
        """Where people reach this server."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return str(self.public_url or f"http://{host}:{self.port}").rstrip("/")

    @property
    def is_demo(self) -> bool:
        return self.kb.resolve() == (DEMO / "knowledge_base").resolve()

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
