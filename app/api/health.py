"""Probes for a load balancer or an orchestrator."""

from fastapi import APIRouter

from app.api.problems import documented
from app.api.schemas import Status
from app.storage.store import Store


def health_routes(store: Store) -> APIRouter:
    routes = APIRouter(tags=["Health"])

    @routes.get("/healthz")
    async def health() -> Status:
        """The process is alive."""
        return Status()

    @routes.get("/readyz", responses=documented(503))
    def readiness() -> Status:
        """The models are loaded, the documents are indexed and the database answers."""
        store.check()
        return Status()

    return routes
