"""Kinds of value that several settings share."""

import json
import os
import re
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, validate_email
from pydantic_settings import NoDecode

from app.desk.hours import BusinessHours
from app.guards.emails import check_email


def _split_on_commas(value: object) -> object:
    if not isinstance(value, str):
        return value
    return [item.strip().rstrip("/") for item in value.split(",") if item.strip()]


def _check_key(key: SecretStr | None) -> SecretStr | None:
    text = key.get_secret_value().strip() if key else ""
    if not (text.isascii() and text.isprintable()):
        raise ValueError("a key travels in an HTTP header, so it must be plain ASCII")
    return SecretStr(text) if text else None


def from_json(value: object) -> object:
    return json.loads(value) if isinstance(value, str) else value


def check_address(address: str) -> str:
    check_email(validate_email(address)[1])
    return address


def _check_hours(text: str) -> str:
    BusinessHours(text)
    return text


def _check_colour(text: str) -> str:
    if not (found := re.fullmatch("#?([0-9a-f]{6}|[0-9a-f]{3})", text.strip().lower())):
        raise ValueError("write a colour such as #1f5f8b")
    return f"#{found[1]}"


AnyCase = BeforeValidator(lambda value: str(value).lower())
OrOff = BeforeValidator(lambda value: None if str(value).lower() == "off" else value)
CommaList = Annotated[list[str], NoDecode, BeforeValidator(_split_on_commas)]
Key = Annotated[SecretStr | None, AfterValidator(_check_key)]
# Path's own expanduser raises on ~nobody.
HomePath = Annotated[Path, AfterValidator(lambda path: Path(os.path.expanduser(path)))]  # noqa: PTH111
_DECIMAL_COMMA = BeforeValidator(lambda value: value.replace(",", ".") if isinstance(value, str) else value)
Amount = Annotated[float, Field(ge=0, allow_inf_nan=False), _DECIMAL_COMMA]
Share = Annotated[float, Field(ge=0, le=1), _DECIMAL_COMMA]
Hours = Annotated[str, Field(max_length=1000), AfterValidator(_check_hours)]
Colour = Annotated[str, AfterValidator(_check_colour)]
Guidance = Annotated[str, Field(max_length=1500)]
