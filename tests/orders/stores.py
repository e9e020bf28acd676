"""Shopify and WooCommerce, as their documentation describes them. Shopify's runs on its published schema."""

import gzip
import json
import sys
import threading
from base64 import b64encode
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import graphql
import httpx
import pytest

PAT = "pat@example.com"
OLD_ADDRESS = {"street": "1 Old Road", "extra": "Flat 9", "town": "York", "postcode": "YO1 7HH"}
# Each with its variants: a name, a price and how many are left, which is below 0 if it is sold ahead.
PRODUCTS = [
    ("Glass teapot", True, [("Blue", "24.50", 3), ("Red", "26.00", 0), ("Green", "26.00", -1)]),
    ("Tea caddy", True, [("", "8.00", 5)]),
    ("Secret samovar", False, [("", "99.00", 1)]),
]


@cache
def shopify_schema():
    if not (path := Path(sys.prefix) / "shopify-schema.json.gz").exists():
        pytest.skip("Run .ci/install-shopify-schema first.")
    return graphql.build_client_schema(
        json.loads(gzip.decompress(path.read_bytes()))["data"], assume_valid=True
    )


class Store:
    """Its search is careless, and finds everybody's orders."""

    def __init__(self):
        def order(number, email, stage, *items):
            return {
                "id": number,
                "email": email,
                "stage": stage,
                "items": items,
                "address": dict(OLD_ADDRESS),
            }

        self.orders = [
            order(1001, "Pat@example.com", "open", ("Teapot", 1)),
            order(1002, PAT, "delivered", ("Assam tea", 1), ("Glass mug", 2)),
            order(1003, "kim@example.com", "open", ("Samovar", 1)),
        ]
        # What was changed; and what goes wrong with the next change, before or after it is made.
        self.changes, self.before, self.after = [], [], []

    def __call__(self, request):
        is_a_change = self.is_a_change(request)
        if is_a_change and self.before:
            return self._fault(self.before.pop(0))
        response = self.answer(request)
        return self._fault(self.after.pop(0)) if is_a_change and self.after else response

    def _fault(self, fault):
        if isinstance(fault, Exception):
            raise fault
        return fault() if callable(fault) else fault

    def order(self, key):
        return next(one for one in self.orders if str(one["id"]) == str(key).rpartition("/")[2])


def _nodes(nodes, has_more=False):
    return {"nodes": nodes, "pageInfo": {"hasNextPage": has_more, "endCursor": "next"}}


class Shopify(Store):
    settings = (("orders", "shopify"), ("orders_api_key", "client-id"), ("orders_api_secret", "secret"))

    def __init__(self):
        super().__init__()
        self.schema, self.tokens, self.searches = shopify_schema(), [], []
        self.scopes = [
            "write_orders",
            "read_all_orders",
            "read_products",
            "write_returns",
            "read_legal_policies",
        ]

    def is_a_change(self, request):
        return b'"mutation' in request.content

    def answer(self, request):
        if request.url.path == "/admin/oauth/access_token":
            self.tokens.append(f"token-{len(self.tokens)}")
            status = 200 if b"client_secret=secret" in request.content else 400
            return httpx.Response(status, json={"access_token": self.tokens[-1], "expires_in": 86399})
        if request.headers["X-Shopify-Access-Token"] not in self.tokens:
            return httpx.Response(401)
        body = json.loads(request.content)
        result = graphql.graphql_sync(
            self.schema, body["query"], self._root(), variable_values=body["variables"]
        )
        assert not result.errors
        return httpx.Response(200, json=result.formatted)

    def _root(self):
        policy = {
            "title": "Refunds",
            "body": "<p>Refunds take nine days.",
            "url": "https://tea.example/policies/1",
        }
        return {
            "shop": {"ianaTimezone": "Europe/London", "currencyCode": "GBP", "shopPolicies": [policy]},
            "currentAppInstallation": {"accessScopes": [{"handle": scope} for scope in self.scopes]},
            "orders": self._search,
            "order": lambda _, id: self._order(self.order(id)),
            "job": lambda _, id: {"id": id, "done": True},
            "products": _nodes([self._product(*one) for one in PRODUCTS]),
            "returnableFulfillments": self._returnable,
            "returnCreate": self._create_return,
            "orderCancel": self._cancel,
            "orderUpdate": self._update,
        }

    def _search(self, _, query, after=None, **__):
        """Two to a page."""
        self.searches.append(query)
        return _nodes([*map(self._order, self.orders[2:] if after else self.orders[:2])], not after)

    def _lines(self, order):
        return [
            {
                "id": f"gid://shopify/LineItem/{n}",
                "sku": name[:3].upper(),
                "name": name,
                "product": {"productType": "Tea"},
            }
            | dict.fromkeys(("quantity", "currentQuantity"), count)
            for n, (name, count) in enumerate(order["items"])
        ]

    def _order(self, order):
        stage, address = order["stage"], order["address"]
        parcel = {
            "status": "SUCCESS",
            "displayStatus": {"delivered": "DELIVERED", "sent": "IN_TRANSIT"}.get(stage, "FULFILLED"),
            "createdAt": "2026-06-08T09:00:00Z",
            "deliveredAt": "2026-06-09T23:30:00Z" if stage == "delivered" else None,
            "trackingInfo": [{"company": "Van", "number": "ZX991", "url": "https://van.example/ZX991"}],
        }
        is_sent = stage in ("sent", "untracked", "delivered")
        return {
            "id": f"gid://shopify/Order/{order['id']}",
            "name": f"#{order['id']}",
            "email": order["email"],
            "createdAt": "2026-06-07T10:00:00Z",
            "cancelledAt": "2026-06-15T10:00:00Z" if stage == "cancelled" else None,
            "displayFulfillmentStatus": "FULFILLED"
            if is_sent
            else "ON_HOLD"
            if stage == "odd"
            else "UNFULFILLED",
            "displayFinancialStatus": "REFUNDED" if stage == "refunded" else "PAID",
            "currentTotalPriceSet": {"presentmentMoney": {"amount": "12.5", "currencyCode": "GBP"}},
            "shippingAddress": {"firstName": "Pat", "lastName": "Lee", "phone": "0123", "countryCodeV2": "GB"}
            | {"address1": address["street"], "city": address["town"], "zip": address["postcode"]},
            "fulfillments": [parcel] * is_sent,
            "lineItems": _nodes(self._lines(order)),
            "returns": _nodes(order.get("returns", [])),
        }

    def _product(self, name, is_published, variants):
        nodes = [
            {
                "title": title or "Default Title",
                "price": price,
                "availableForSale": left != 0,
                "inventoryQuantity": left,
            }
            | {"inventoryPolicy": "CONTINUE" if left < 0 else "DENY"}
            for title, price, left in variants
        ]
        url = f"https://tea.example/{name.split()[1]}" if is_published else None
        facts = {"title": name, "status": "ACTIVE", "onlineStoreUrl": url, "tracksInventory": True}
        return facts | {"hasOnlyDefaultVariant": len(nodes) == 1, "variants": _nodes(nodes)}

    def _returnable(self, _, **given):
        lines = [
            {
                "quantity": line["quantity"],
                "fulfillmentLineItem": {"id": f"sent/{line['sku']}", "lineItem": line},
            }
            for line in self._lines(self.order(given["orderId"]))
        ]
        return _nodes([{"returnableFulfillmentLineItems": _nodes(lines)}])

    def _create_return(self, _, **given):
        order, lines = self.order(given["returnInput"]["orderId"]), given["returnInput"]["returnLineItems"]
        typed = [{"__typename": "ReturnLineItem", **line} for line in lines]
        order["returns"] = [made := {"name": f"#{order['id']}-R1", "returnLineItems": _nodes(typed)}]
        self.changes.append(("return", lines))
        return {"return": made, "userErrors": []}

    def _cancel(self, _, **given):
        self.order(given["orderId"])["stage"] = "cancelled"
        self.changes.append(("cancellation", given))
        return {"job": {"id": "gid://shopify/Job/1", "done": False}, "orderCancelUserErrors": []}

    def _update(self, _, input):
        order, new = self.order(input["id"]), input["shippingAddress"]
        order["address"] = {
            "street": new["address1"],
            "extra": new["address2"],
            "town": new["city"],
            "postcode": new["zip"],
        }
        self.changes.append(("address_change", input))
        return {"order": self._order(order), "userErrors": []}


class WooCommerce(Store):
    settings = (("orders", "woocommerce"), ("orders_api_key", "ck"), ("orders_api_secret", "cs"))
    drops_the_header = is_read_only = False

    def is_a_change(self, request):
        return request.method != "GET"

    def answer(self, request):
        has_header = request.headers.get("Authorization") == f"Basic {b64encode(b'ck:cs').decode()}"
        if not (
            (has_header and not self.drops_the_header) or request.url.params.get("consumer_secret") == "cs"
        ):
            return httpx.Response(401, json={"code": "woocommerce_rest_cannot_view"})
        if self.is_read_only and self.is_a_change(request):
            return httpx.Response(401, json={"code": "woocommerce_rest_authentication_error"})
        path, body = request.url.path.removeprefix("/wp-json/wc/v3/"), json.loads(request.content or "{}")
        return httpx.Response(
            200, json=self._route(request.method, path.split("/"), request.url.params, body)
        )

    def _route(self, method, path, query, body):
        match method, *path:
            case "GET", "orders":
                return [*map(self._order, self.orders)]
            case "POST", "orders", "batch":
                return {}
            case "PUT", "orders", key:
                order = self.order(key)
                if new := body.get("shipping"):
                    fields = {
                        "street": "address_1",
                        "extra": "address_2",
                        "town": "city",
                        "postcode": "postcode",
                    }
                    order["address"] = {own: new[name] for own, name in fields.items()}
                order["stage"] = body.get("status", order["stage"])
                self.changes.append(("address_change" if new else "cancellation", body))
                return self._order(order)
            case "POST", "orders", key, "notes":
                self.order(key)["notes"] = [note := {"id": 7, **body}]
                self.changes.append(("return", body))
                return note
            case "GET", "orders", key, "notes":
                return self.order(key).get("notes", [])
            case "GET", "products" if "include" in query:
                return [{"id": 5, "categories": [{"name": "Gifts"}, {"name": "Tea"}]}]
            case "GET", "products":
                found = (
                    n
                    for n, one in enumerate(PRODUCTS)
                    if all(w in one[0].lower() for w in query["search"].split())
                )
                return [self._product(n, *PRODUCTS[n]) for n in found]
            case "GET", "products", key, "variations":
                return [self._variant(*one) for one in PRODUCTS[int(key)][2]]
            case "GET", "settings", *_:
                return {"id": "woocommerce_currency", "value": "GBP"}
        raise AssertionError(f"{method} {path} must never be called")

    def _order(self, order):
        statuses = {"open": "processing", "odd": "on hold"} | dict.fromkeys(
            ("sent", "delivered"), "completed"
        )
        status, address = statuses.get(order["stage"], order["stage"]), order["address"]
        return {
            "id": order["id"],
            "number": str(order["id"]),
            "status": status,
            "date_created": "2026-06-07T10:00:00",
            "date_completed": "2026-06-08T09:00:00" if status == "completed" else None,
            "total": "12.50",
            "currency": "GBP",
            "billing": {"email": order["email"]},
            "shipping": {
                "first_name": "Pat",
                "last_name": "Lee",
                "phone": "0123",
                "country": "GB",
                "state": "",
            }
            | {"address_1": address["street"], "city": address["town"], "postcode": address["postcode"]},
            "line_items": [
                {"id": n, "product_id": 5, "sku": name[:3].upper(), "name": name, "quantity": count}
                for n, (name, count) in enumerate(order["items"])
            ],
        }

    def _variant(self, title, price, left):
        stock = "instock" if left > 0 else "onbackorder" if left else "outofstock"
        return {"status": "publish", "price": price, "stock_status": stock, "attributes": [{"option": title}]}

    def _product(self, key, name, is_published, variants):
        facts = {"id": key, "name": name, "permalink": f"https://tea.example/{name.split()[1]}"}
        own = {"status": "publish" if is_published else "draft", "variations": [1, 2] * (len(variants) > 1)}
        return self._variant(*variants[0]) | facts | own


@contextmanager
def on_loopback(store):
    """Gives the settings that connect to it."""

    class Handler(BaseHTTPRequestHandler):
        def handle_any(self):
            content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            request = httpx.Request(
                self.command, f"http://store{self.path}", headers=dict(self.headers), content=content
            )
            with suppress(ConnectionError):
                response = store(request)
                self.send_response(response.status_code)
                self.end_headers()
                self.wfile.write(response.content)

        do_GET = do_POST = do_PUT = handle_any

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            yield {**dict(store.settings), "orders_url": f"http://127.0.0.1:{server.server_port}"}
        finally:
            server.shutdown()
