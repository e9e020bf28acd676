"""Every error as RFC 9457 problem details."""

import json
import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

import sqlalchemy as sa
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from app.errors import Conflict, Forbidden, Invalid, NotFound, Unavailable
from app.observability.logs import request_id
from app.orders.identity import BadToken
from app.storage.database import FAILURES, cause_of

logger = logging.getLogger(__name__)

_MEDIA_TYPE = "application/problem+json"
_CAUSES_SHOWN = 5
_STATUSES = {BadToken: 401, Forbidden: 403, NotFound: 404, Conflict: 409, Invalid: 422, Unavailable: 503}
_UNEXPECTED = "The assistant failed; its log has the cause."


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """The OpenAPI description of a route's errors."""
    content = {_MEDIA_TYPE: {"schema": Problem.model_json_schema()}}
    return {status: {"description": HTTPStatus(status).phrase, "content": content} for status in statuses}


def handle_errors(api: FastAPI) -> None:
    @api.exception_handler(HTTPException)
    async def refused(_: Request, error: HTTPException) -> Response:
        unreadable = error.status_code == 400 and error.__cause__
        detail = (
            "The body is not valid JSON in UTF-8, or is nested too deeply." if unreadable else error.detail
        )
        return _problem(error.status_code, detail, error.headers)

    @api.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        return _problem(422, "; ".join(_cause(item) for item in error.errors()[:_CAUSES_SHOWN]))

    async def failed(_: Request, error: Exception) -> Response:
        problem = problem_for(error)
        return _problem(
            problem.status, problem.detail, {"Retry-After": "5"} if problem.status == 503 else None
        )

    for kind in (*_STATUSES, *FAILURES, sa.exc.DataError):
        api.add_exception_handler(kind, failed)

    @api.exception_handler(Exception)
    async def unexpected(_: Request, __: Exception) -> Response:
        return _problem(500, _UNEXPECTED, {"X-Request-ID": request_id.get() or ""})  # The server logs it.


def problem_for(error: Exception) -> Problem:
    if known := [status for kind, status in _STATUSES.items() if isinstance(error, kind)]:
        status, detail = known[0], str(error)
    elif isinstance(error, FAILURES):
        logger.error("The database failed: %s", cause_of(error))
        status, detail = 503, "The database is unavailable. Try again shortly, with the same Idempotency-Key."
    elif isinstance(error, sa.exc.DataError):
        status, detail = 422, "The request holds a character that is not valid text."
    else:
        logger.error("A request failed.", exc_info=error)
        status, detail = 500, _UNEXPECTED
    return Problem(title=HTTPStatus(status).phrase, status=status, detail=detail)


def _cause(item: Mapping[str, Any]) -> str:
    if item["type"] == "json_invalid":
        return f"The body is not valid JSON: {item['ctx']['error']} at character {item['loc'][-1]}"
    if item["loc"] == ("body",):
        return "The body must be a JSON object, sent with Content-Type: application/json"
    field = ".".join(str(part)[:50] for part in item["loc"][1:])
    return f"{field}: {item['msg'].removeprefix('Value error, ')}"


def _problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    problem = Problem.model_construct(title=HTTPStatus(status).phrase, status=status, detail=detail)
    # Escaped to ASCII, because the detail can name a field that is itself broken Unicode.
    return Response(json.dumps(vars(problem)), status, headers, _MEDIA_TYPE)
