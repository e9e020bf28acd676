"""Probes and metrics, for a load balancer or a monitor."""

from collections.abc import Callable
from typing import Literal

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel

from app.api.problems import documented
from app.observability.metrics import Metrics


class Status(BaseModel):
    status: Literal["ok"] = "ok"


def health_routes(check_database: Callable[[], None]) -> APIRouter:
    routes = APIRouter(tags=["Health"])

    @routes.get("/healthz")
    async def health() -> Status:
        """The process is alive."""
        return Status()

    @routes.get("/readyz", responses=documented(503))
    def readiness() -> Status:
        """The models are loaded, the documents are indexed and the database answers."""
        check_database()
        return Status()

    return routes


def metrics_routes(metrics: Metrics) -> APIRouter:
    routes = APIRouter(tags=["Health"], responses=documented(401, 429, 503))

    @routes.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
    def read_metrics() -> Response:
        """This replica's, for Prometheus."""
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)

    return routes
