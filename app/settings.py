"""Every setting, read from NOVA_* variables and from a .env file in the working folder."""

import os
from datetime import date, datetime
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

import limits
from pydantic import Field, HttpUrl, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from app.errors import SetupError
from app.inference.catalogue import ENGLISH_EMBEDDER

_PACKAGE = Path(__file__).parent
# A wheel carries the demo inside the package; a checkout has it at the top level.
DEMO = _PACKAGE / "demo" if (_PACKAGE / "demo").is_dir() else _PACKAGE.parent

CommaList = Annotated[list[str], NoDecode]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="NOVA_", env_file=".env", env_file_encoding="utf-8-sig", extra="ignore"
    )

    kb: Path = DEMO / "knowledge_base"
    data: Path = Path("data")
    database_url: str | None = None
    document_language: Literal["en", "es"] | None = None
    timezone: ZoneInfo | None = None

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

    llm_provider: Literal["none", "openai"] = "none"
    llm_base_url: HttpUrl = HttpUrl("https://api.openai.com/v1")
    llm_model: str | None = None
    llm_api_key: SecretStr | None = None
    llm_temperature: Annotated[float, Field(ge=0, le=2)] | None = 0.1
    llm_max_tokens: int = Field(400, ge=1)
    llm_max_tokens_field: Literal["max_tokens", "max_completion_tokens"] | None = None
    llm_prompt_tokens: int = Field(2500, ge=500)
    llm_timeout: float = Field(30, gt=0)
    llm_prompt: Path | None = None

    @model_validator(mode="before")
    @classmethod
    def _empty_means_unset(cls, values: dict[str, Any]) -> dict[str, Any]:
        unset = {"llm_temperature": None} if values.get("llm_temperature") == "" else {}
        return {name: value for name, value in values.items() if value != ""} | unset

    @field_validator("cors_origins", "trusted_proxies", mode="before")
    @classmethod
    def _split_on_commas(cls, value: object) -> object:
        return (
            [item.strip().rstrip("/") for item in value.split(",") if item.strip()]
            if isinstance(value, str)
            else value
        )

    @field_validator("kb", "data", "wording", "llm_prompt")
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

    @field_validator("staff_key", "llm_api_key")
    @classmethod
    def _check_key(cls, key: SecretStr | None) -> SecretStr | None:
        text = key.get_secret_value().strip() if key else ""
        if not (text.isascii() and text.isprintable()):
            raise ValueError("a key travels in an HTTP header, so it must be plain ASCII")
        return SecretStr(text) if text else None

    @model_validator(mode="after")
    def _check_model_is_named(self) -> Self:
        if self.llm_provider != "none" and not self.llm_model:
            raise ValueError(f"NOVA_LLM_MODEL must be set when NOVA_LLM_PROVIDER is {self.llm_provider}")
        return self

    def today(self) -> date:
        return datetime.now(self.timezone).date()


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
