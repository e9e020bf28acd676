import json
from datetime import date

import httpx
import pytest

from app.wiring.services import Services

TODAY = date(2026, 6, 15)
RULES = """
- {name: unused, when: {condition: unused, within_days: 45}, verdict: allow, document: returns.md,
   sentence: &unopened You can return unopened tea within 45 days of delivery.}
- {name: otherwise, when: {condition: unused}, verdict: refuse, document: returns.md, sentence: *unopened}
"""


def order(number, email, delivered_on, *items, **more):
    lines = [
        {"sku": name[:3].upper(), "name": name, "quantity": items.count(name)}
        for name in dict.fromkeys(items)
    ]
    status = "delivered" if delivered_on else "dispatched"
    facts = {"number": number, "email": email, "status": status, "delivered_on": delivered_on, "items": lines}
    return {**facts, "placed_on": "2026-03-01T10:00:00Z", **more}


class OrderSystem:
    """The far end of the shop's API. Its search is careless, and returns everybody's orders."""

    def __init__(self):
        self.orders = [
            order(
                "TS-50001",
                "Pat@example.com",
                None,
                "Teapot",
                tracking_number="ZX991",
                expected_on="2026-06-17",
            ),
            order("TS-50002", "pat@example.com", "2026-06-10", "Assam tea", "Glass mug", "Glass mug"),
            order("TS-50003", "pat@example.com", "2026-03-04", "Sencha"),
            order("TS-60001", "kim@example.com", "2026-06-10", "Samovar"),
        ]
        self.returns, self.failures, self.model = [], [], None

    async def __call__(self, request):
        if request.url.host == "llm.test":
            return await self.model(request)
        if request.url.path == "/api/returns":
            self.returns.append((request.headers["Idempotency-Key"], json.loads(request.content)))
        if self.failures:
            return httpx.Response(self.failures.pop(0))
        assert request.headers["Authorization"] == "Bearer orders-key"
        return httpx.Response(200, json={"orders": self.orders, "reference": "R-77"})


@pytest.fixture
def system():
    return OrderSystem()


@pytest.fixture
def with_orders(configure, models, serve, system, tmp_path):
    """Serves the small shop with its order system."""
    (tmp_path / "rules.yaml").write_text(RULES)

    def running(**values):
        values = {
            "orders": "http",
            "orders_url": "http://orders.test/api/",
            "orders_api_key": "orders-key",
            "return_rules": tmp_path / "rules.yaml",
            "as_of": TODAY,
            **values,
        }
        http = httpx.AsyncClient(transport=httpx.MockTransport(system))
        return serve(Services(configure(**values), http, models), **values)

    return running


@pytest.fixture
def client(with_orders):
    with with_orders() as client:
        yield client
