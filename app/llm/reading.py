"""Reads what a model wrote: without its reasoning, and as the JSON that was asked for."""

import json
import re
from typing import Any, TypeVar

from pydantic import BaseModel

Shape = TypeVar("Shape", bound=BaseModel)

_TAG = r"(?:think|thinking|thought|reasoning|analysis|scratchpad)"
# Some chat templates open the reasoning themselves, so the reply holds only the closing tag.
_REASONING = re.compile(
    rf"\A.*(?:</{_TAG}>|\[/think\]|<\|channel\|>final<\|message\|>)|(?:<{_TAG}>|\[think\]).*\Z", re.S | re.I
)
_OBJECT_START = re.compile(r'\{\s*"')


def without_reasoning(reply: str) -> str:
    return _REASONING.sub("", reply).strip()


def read_json(reply: str, shape: type[Shape]) -> Shape | None:
    """The first object in it, whatever fence or prose stands around that. A null is a field left out."""
    text, decoder = without_reasoning(reply), json.JSONDecoder(object_hook=_without_nulls, strict=False)
    try:
        start = _OBJECT_START.search(text)
        return shape.model_validate(decoder.raw_decode(text, start.start())[0]) if start else None
    except (ValueError, RecursionError):
        return None


def object_schema(**properties: Any) -> dict[str, Any]:
    """As strict structured output wants it: every property required, and no others."""
    return {
        "type": "object",
        "properties": properties,
        "required": [*properties],
        "additionalProperties": False,
    }


def _without_nulls(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: _storable(value) for name, value in fields.items() if value is not None}


def _storable(value: Any) -> Any:
    """JSON can spell a NUL or half an emoji, which no database holds."""
    if isinstance(value, list):
        return [*map(_storable, value)]
    return value.replace("\0", "").encode(errors="ignore").decode() if isinstance(value, str) else value
