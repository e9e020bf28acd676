"""One contract for all five order systems, and then what is particular to the two stores."""

import json
import sqlite3
from contextlib import closing
from datetime import timedelta

import graphql
import httpx
import pytest
import sqlalchemy as sa

from app.domain.message import IncomingMessage, Visitor
from app.domain.values import now
from app.orders.backends.backend import BackendDown
from app.orders.backends.shopify.client import OPERATIONS
from app.storage.tables import approvals
from app.wiring.services import Services
from tests.helpers import run_command
from tests.orders.conftest import TODAY, order
from tests.orders.stores import PAT, Shopify, WooCommerce, on_loopback, shopify_schema

pytestmark = pytest.mark.anyio
STORES = {"shopify": Shopify, "woocommerce": WooCommerce}
NEW_ADDRESS = "12 Mill Lane, Leeds LS1 4AB"
THROTTLED = {
    "errors": [{"extensions": {"code": "THROTTLED"}}],
    "extensions": {"cost": {"requestedQueryCost": 1}},
}


class Shop:
    """A customer who is signed in, with one order that has not left and one that has arrived."""

    def __init__(self, service, store, email=PAT, numbers=("#1001", "#1002"), product="Glass mug"):
        self.service, self.store, self.email, self.product = service, store, email, product
        self.backend, (self.unsent, self.arrived) = service.approvals.backend, numbers

    async def say(self, *messages):
        reply = None
        for text in messages:
            visitor = Visitor(signed_in_as=self.email)
            reply = await self.service.chat.respond(
                IncomingMessage(text, reply and reply.conversation_id, visitor=visitor)
            )
        return reply

    async def ask_for(self, kind):
        request = {
            "return": f"I want to return one {self.product} from order {self.arrived}, it is faulty",
            "cancellation": f"Cancel my order {self.unsent}",
            "address_change": f"Please send order {self.unsent} to {NEW_ADDRESS} instead",
        }
        await self.say(request[kind], "yes")
        (approval,) = self.service.approvals.page("open", 0, 9)
        assert approval.kind == kind
        return approval.id

    async def retried(self, approval_id, times=4):
        for _ in range(times):
            with self.service.store.engine.begin() as connection:
                connection.execute(sa.update(approvals).values(due_at=now() - timedelta(seconds=1)))
            await self.service.approvals.retry_due()
        return self.service.approvals.get(approval_id)

    def told(self, approval):
        return self.service.conversations.read(approval.conversation_id)


@pytest.fixture
def shop(request, configure, models, system, tmp_path):
    def start(far_end, **settings):
        http = httpx.AsyncClient(transport=httpx.MockTransport(far_end))
        return Services(configure(as_of=TODAY, **settings), http, models)

    if request.param in STORES:
        store = STORES[request.param]()
        return Shop(start(store, orders_url="https://store.test", **dict(store.settings)), store)
    if request.param == "demo":
        return Shop(
            start(system, orders="demo"), None, "ben.okafor@example.com", ("NM-20411", "NM-20410"), "Blender"
        )
    system.orders = [
        order("#1001", "Pat@example.com", None, "Teapot", status="received"),
        order("#1002", PAT, "2026-06-10", "Assam tea", "Glass mug", "Glass mug"),
        order("#1003", "kim@example.com", None, "Samovar"),
    ]
    with closing(sqlite3.connect(tmp_path / "shop.db")) as database, database:
        database.execute("CREATE TABLE orders (id, number, email, status, placed_on, delivered_on)")
        database.execute("CREATE TABLE order_items (order_id, sku, name, quantity)")
        for one in system.orders:
            database.execute(
                "INSERT INTO orders VALUES (:number, :number, :email, :status, :placed_on, :delivered_on)",
                one,
            )
            lines = [(one["number"], *item.values()) for item in one["items"]]
            database.executemany("INSERT INTO order_items VALUES (?, ?, ?, ?)", lines)
    addresses = {
        "orders_url": "http://orders.test/api/",
        "orders_database_url": f"sqlite:///{tmp_path}/shop.db",
    }
    return Shop(start(system, orders=request.param, orders_api_key="orders-key", **addresses), None)


every_backend = pytest.mark.parametrize("shop", ["demo", "sql", "http", *STORES], indirect=True)
both_stores = pytest.mark.parametrize("shop", STORES, indirect=True)
every_kind = pytest.mark.parametrize("kind", ["return", "cancellation", "address_change"])


@every_backend
async def test_a_customer_sees_their_own_orders_and_nobody_elses(shop):
    assert "has not been dispatched" in (await shop.say(f"Where is my order {shop.unsent}?")).answer
    assert shop.product in (await shop.say(f"What was in my order {shop.arrived}?")).answer
    assert "couldn't find" in (await shop.say("Where is my order #1003?", shop.email)).answer
    assert await shop.backend.faults() == []


@every_backend
@every_kind
async def test_a_request_is_made_once_after_approval_or_is_left_to_staff(shop, kind):
    approval_id = await shop.ask_for(kind)
    assert not (shop.store and shop.store.changes)
    for _ in range(2):
        approval = await shop.service.approvals.approve(approval_id, "Ana", "Sorry for the trouble.")
    is_made = kind in shop.backend.makes
    assert (approval.status, bool(approval.reference)) == ("completed", is_made)
    assert is_made or "yourself" in shop.service.approvals.left_to_staff(approval)
    assert shop.told(approval).messages[-1].content.endswith("\n\nSorry for the trouble.")
    assert not shop.store or [made for made, _ in shop.store.changes] == [kind]
    if is_made and kind == "cancellation":
        assert "was cancelled" in (await shop.say(f"Where is my order {shop.unsent}?")).answer


@both_stores
@pytest.mark.parametrize("kind", ["cancellation", "address_change"])
async def test_an_order_that_has_left_meanwhile_is_not_changed(shop, kind):
    approval_id = await shop.ask_for(kind)
    shop.store.order(1001)["stage"] = "sent"
    approval = await shop.service.approvals.approve(approval_id, "Ana")
    assert (approval.status, shop.store.changes) == ("failed", [])
    assert shop.told(approval).ticket and "nothing was changed" in shop.told(approval).messages[-1].content


@both_stores
@every_kind
async def test_a_call_whose_answer_is_lost_is_found_and_not_made_again(shop, kind):
    approval_id, shop.store.after = await shop.ask_for(kind), [httpx.ReadTimeout("")]
    assert (await shop.service.approvals.approve(approval_id, "Ana")).status == "approved"
    assert ((await shop.retried(approval_id)).status, len(shop.store.changes)) == ("completed", 1)


@both_stores
@every_kind
async def test_a_call_that_leaves_no_trace_is_not_repeated_and_staff_are_told(shop, kind):
    approval_id, shop.store.before = await shop.ask_for(kind), [httpx.Response(502)]
    await shop.service.approvals.approve(approval_id, "Ana")
    approval = await shop.retried(approval_id)
    assert (approval.status, shop.store.changes, "may have been made" in approval.failure) == (
        "failed",
        [],
        True,
    )
    assert shop.told(approval).ticket and approval.claim


@both_stores
@pytest.mark.parametrize(
    "fault", [httpx.ConnectError(""), httpx.Response(429, headers={"Retry-After": "60"})]
)
async def test_a_call_that_was_turned_away_is_made_later(shop, fault):
    approval_id, shop.store.before = await shop.ask_for("cancellation"), [fault]
    assert (await shop.service.approvals.approve(approval_id, "Ana")).status == "approved"
    assert ((await shop.retried(approval_id)).status, len(shop.store.changes)) == ("completed", 1)


@both_stores
async def test_a_new_address_keeps_the_name_and_drops_the_old_flat(shop):
    await shop.service.approvals.approve(await shop.ask_for("address_change"), "Ana")
    new = {"street": "12 Mill Lane", "extra": "", "town": "Leeds", "postcode": "LS1 4AB"}
    assert shop.store.order(1001)["address"] == new
    assert all(kept in json.dumps(shop.store.changes) for kept in ("Pat", "Lee", "0123", "GB"))


@both_stores
async def test_cancelling_moves_no_money_and_staff_are_told_to(shop):
    await shop.service.approvals.approve(await shop.ask_for("cancellation"), "Ana")
    assert "Refund" not in json.dumps(shop.store.changes)
    with shop.service.store.reading() as records:
        assert "refund the customer" in records.notices.latest(0, 1)[0].text


@both_stores
@pytest.mark.parametrize(("stage", "words"), [("refunded", "has been refunded"), ("odd", "status “on hold”")])
async def test_a_status_is_told_as_it_is(shop, stage, words):
    shop.store.order(1001)["stage"] = stage
    answer = (await shop.say("Where is my order #1001?")).answer
    assert words in answer and "dispatched" not in answer


@both_stores
@pytest.mark.parametrize(
    ("messages", "answer"),
    [
        (["Is the blue glass teapot in stock?"], "Glass teapot: Blue, £24.50, in stock."),
        (
            ["Do you sell teapots?", "is the red one in stock, and how much is it?"],
            "Red, £26.00, out of stock.",
        ),
        (["How much is the glass teapot?"], "- Green, £26.00, not in stock, but it can be ordered"),
        (["What does the tea caddy cost?"], "Tea caddy: £8.00, in stock."),
    ],
)
async def test_a_product_is_answered_from_the_catalogue(shop, messages, answer):
    reply = await shop.say(*messages)
    assert answer in reply.answer and reply.links[0].url in reply.answer


@both_stores
async def test_a_product_is_live_and_only_one_that_is_published_is_told(shop, monkeypatch):
    assert "99" not in (await shop.say("How much is the secret samovar?")).answer
    assert "€9.10" in (await shop.say("How much is delivery to Malta?")).answer
    await shop.say(question := "Is the tea caddy in stock?")
    monkeypatch.setattr("tests.orders.stores.PRODUCTS", [("Tea caddy", True, [("", "8.00", 0)])])
    assert "out of stock" in (await shop.say(question)).answer


@pytest.mark.parametrize("name", OPERATIONS)
def test_a_query_holds_to_shopifys_schema_and_uses_nothing_deprecated(name):
    schema, document, deprecated = shopify_schema(), graphql.parse(OPERATIONS[name]), []
    types = graphql.TypeInfo(schema)

    class Fields(graphql.Visitor):
        def enter_field(self, *_):
            deprecated.extend(filter(None, [types.get_field_def().deprecation_reason]))

    assert graphql.validate(schema, document) == []
    graphql.visit(document, graphql.TypeInfoVisitor(types, Fields()))
    assert deprecated == []


@pytest.mark.parametrize("shop", ["shopify"], indirect=True)
async def test_shopifys_errors_under_200_its_token_and_its_days(shop):
    shop.store.before = [httpx.Response(200, json=THROTTLED)]
    assert (await shop.service.approvals.approve(await shop.ask_for("return"), "Ana")).reference == "#1002-R1"
    refusal = {"data": {"result": {"errors": [{"message": "It has an active return"}]}}}
    shop.store.before = [httpx.Response(200, json=refusal)]
    refused = await shop.service.approvals.approve(await shop.ask_for("cancellation"), "Ana")
    assert (refused.status, refused.claim, "active return" in refused.failure) == ("failed", None, True)
    shop.store.tokens.clear()
    assert str((await shop.backend.orders_of(PAT))[1].delivered_on) == "2026-06-10"
    assert await shop.backend.orders_of('x" OR "y@example.com') == []
    assert shop.store.searches[-1] == r'email:"x\" OR \"y@example.com"'
    shop.store.answer = lambda _: httpx.Response(
        200, json={"errors": [{"extensions": {"code": "ACCESS_DENIED"}}]}
    )
    with pytest.raises(BackendDown, match="ACCESS_DENIED"):
        await shop.backend.orders_of(PAT)


@pytest.mark.parametrize("shop", ["shopify"], indirect=True)
async def test_a_parcel_that_no_carrier_reports_on_can_still_be_returned(shop):
    shop.store.order(1002)["stage"] = "sent"
    tracked = await shop.say("Where is my order #1002?")
    assert tracked.order.tracking.url == "https://van.example/ZX991"
    assert (await shop.say("I want to return the Assam tea from order #1002, unused")).awaiting is None
    shop.store.order(1002)["stage"] = "untracked"
    assert (await shop.say("I want to return the Assam tea from order #1002, unused")).awaiting == "confirm"


@pytest.mark.parametrize("shop", ["woocommerce"], indirect=True)
async def test_a_host_that_drops_the_authorization_header(shop):
    shop.store.drops_the_header = True
    assert [one.items[0].categories for one in await shop.backend.orders_of(PAT)] == [("Gifts", "Tea")] * 2


def test_shopifys_policies_are_a_source_of_documents(start):
    with on_loopback(Shopify()) as settings:
        service = start(**settings, source_private_hosts="127.0.0.1")
        service.sources.add(f"{settings['orders_url']}/policies/", None, "Ana")
        service.sources.sync.run_due()
    (policy,) = (one for one in service.indexes.snapshot.documents if "nine days" in one.body)
    assert (policy.title, policy.url) == ("Refunds", "https://tea.example/policies/1")


@pytest.mark.parametrize(
    ("kind", "fault", "secret", "words"),
    [
        (Shopify, {}, "secret", "#1002: delivered"),
        (Shopify, {"scopes": ["read_orders"]}, "secret", "lacks the scope write_returns"),
        (Shopify, {}, "wrong", "refused the app's client id"),
        (WooCommerce, {}, "cs", "The order system works"),
        (WooCommerce, {"is_read_only": True}, "cs", "Read/Write"),
        (WooCommerce, {}, "wrong", "Check NOVA_ORDERS_API_KEY"),
    ],
)
def test_check_orders_names_what_is_lacking(monkeypatch, kind, fault, secret, words):
    vars(store := kind()).update(fault)
    with on_loopback(store) as settings:
        for name, value in (settings | {"orders_api_secret": secret}).items():
            monkeypatch.setenv(f"NOVA_{name.upper()}", value)
        assert words in run_command("check-orders", "--email", PAT)
    assert store.changes == []
