"""Log lines, with no customer's words, no key, and no conversation's id, which opens its transcript."""

import json
import logging
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


class TextFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        level = f"{record.levelname}: " if record.levelno > logging.INFO else ""
        return "\n".join([level + record.getMessage(), *_failure(record)])


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage().strip(),
            "request_id": request_id.get(),
            **getattr(record, "fields", {}),
            "stack": _failure(record) or None,
        }
        return json.dumps({name: value for name, value in line.items() if value is not None})


def start_logging(as_json: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter() if as_json else TextFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.captureWarnings(as_json)
    logging.getLogger("app").setLevel(logging.INFO)
    logging.getLogger("app.requests").setLevel(logging.INFO if as_json else logging.WARNING)
    # Started by itself, uvicorn has its own handler, which would print an exception's message.
    logging.getLogger("uvicorn").handlers, logging.getLogger("uvicorn").propagate = [], True
    logging.getLogger("uvicorn.access").disabled = True  # Paths hold conversation ids.
    # It advises a token on every download, though the models are public.
    logging.getLogger("huggingface_hub.utils._http").setLevel(logging.ERROR)


def _failure(record: logging.LogRecord) -> list[str]:
    """Where it was raised, and its type. Its message may quote the request."""
    return _frames(record.exc_info[1]) if record.exc_info and record.exc_info[1] else []


def _frames(error: BaseException) -> list[str]:
    places = [
        f"  {frame.filename}:{frame.lineno} in {frame.name}"
        for frame in traceback.extract_tb(error.__traceback__)
    ]
    inner = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__
    return [*(_frames(inner) if inner else []), *places, type(error).__qualname__]
