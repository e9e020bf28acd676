"""What a provider's error means, and its own reason for it."""

import json
import math
import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from difflib import SequenceMatcher
from email.utils import parsedate_to_datetime

import httpx

from app.llm.client import ModelFailure, ProviderDown

_WORTH_RETRYING = (408, 409, 429)
_ABOUT_THE_ACCOUNT = (401, 402, 403, 404)
_OUT_OF_CREDIT = re.compile(r"insufficient_quota|billing_error|credit balance is too low")
# Other fields echo the request.
_EXPLAINING = ("error", "message", "detail", "msg", "loc", "param")
# As providers echo one: whole, or with stars in the middle.
_KEY = re.compile(r"\b(?:sk|pk|gsk|key)[-_]\S+|\S*\*{3}\S*")
_REASON_CHARACTERS, _ECHO_WORDS = 300, 3


def reason_in(error: str) -> str:
    """From the body of an error, which is JSON in one of many shapes, or plain text."""
    try:
        return " ".join(dict.fromkeys(_explanations(json.loads(error))))
    except (ValueError, RecursionError):
        return "" if error.lstrip().startswith(("<", "{")) else error


def for_the_log(reason: str, key: str | None, prompt: str) -> str:
    """Without the key, or any run of words that repeats the prompt."""
    words = _KEY.sub("…", reason.replace(key, "…") if key else reason).split()[:_REASON_CHARACTERS]
    bare = [re.sub(r"\W", "", word) for word in words]
    asked = [re.sub(r"\W", "", word) for word in prompt.split()]
    while (echo := SequenceMatcher(None, bare, asked, False).find_longest_match()).size >= _ECHO_WORDS:
        words[echo.a : echo.a + echo.size] = bare[echo.a : echo.a + echo.size] = ["…"]
    return textwrap.shorten(" ".join(filter(str.isprintable, words)), _REASON_CHARACTERS, placeholder="…")


def is_out_of_credit(error: str) -> bool:
    return bool(_OUT_OF_CREDIT.search(error))


def refusal(response: httpx.Response, error: str, reason: str) -> ModelFailure:
    status, advice = response.status_code, response.headers.get("x-should-retry")
    if is_out_of_credit(error):
        return ProviderDown(_because("the account is out of credit", reason), may_retry=False)
    cause = _because(f"the server answered HTTP {status}", reason)
    if advice == "true" or status in _WORTH_RETRYING or status >= 500:
        return ProviderDown(cause, may_retry=advice != "false", retry_after=_retry_after(response.headers))
    return ProviderDown(cause, may_retry=False) if status in _ABOUT_THE_ACCOUNT else ModelFailure(cause)


def failure_in_stream(error: str, reason: str) -> ModelFailure:
    cause = _because("the stream ended in an error", reason)
    return ProviderDown(cause, may_retry=not is_out_of_credit(error))


def _because(cause: str, reason: str) -> str:
    return f"{cause} ({reason.rstrip('.')})" if reason else cause


def _explanations(error: object) -> Iterator[str]:
    if isinstance(error, str):
        yield error
    elif isinstance(error, list | dict):
        for part in error if isinstance(error, list) else map(error.get, _EXPLAINING):
            yield from _explanations(part)


def _retry_after(headers: httpx.Headers) -> float | None:
    for name, seconds in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            if math.isfinite(wait := float(headers[name]) * seconds):
                return max(0.0, wait)
    with suppress(KeyError, ValueError, TypeError):
        return max(0.0, (parsedate_to_datetime(headers["retry-after"]) - datetime.now(UTC)).total_seconds())
    return None
