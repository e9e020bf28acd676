"""Builds the order system's client and the order dialog."""

import asyncio
from dataclasses import dataclass

import httpx

from app.chat.order_routing import OrderRouter
from app.inference.models import Models
from app.knowledge.sources.site.crawler import StorePolicies
from app.knowledge.sources.site.fetcher import Unreachable
from app.llm.calls import LLMClient
from app.orders.actions.action import OrderAction
from app.orders.actions.assessing import Assessor
from app.orders.actions.cancel_order import CancelOrder
from app.orders.actions.change_address import ChangeAddress
from app.orders.actions.create_return import CreateReturn
from app.orders.actions.follow_up import RequestStatus, WithdrawRequest
from app.orders.actions.look_up import LookUpOrder
from app.orders.actions.missing_item import ReportMissingItem
from app.orders.actions.track import TrackOrder
from app.orders.backends.backend import BackendDown, OrderBackend
from app.orders.backends.catalogue import Catalogue
from app.orders.backends.demo import DemoOrders, demo_database
from app.orders.backends.http import HttpOrders
from app.orders.backends.shopify.client import ShopifyClient
from app.orders.backends.shopify.orders import ShopifyOrders
from app.orders.backends.shopify.store import ShopifyStore
from app.orders.backends.sql import SqlOrders
from app.orders.backends.woocommerce.client import WooClient
from app.orders.backends.woocommerce.orders import WooOrders
from app.orders.backends.woocommerce.products import WooProducts
from app.orders.dialog.dialog import OrderDialog
from app.orders.identity import OrderAccess
from app.orders.model_reader import ModelSlotReader
from app.orders.policy import OrderPolicy
from app.orders.products import ProductAnswerer
from app.orders.rules import Rule, read_rules
from app.outbox.notifier import Notifier
from app.settings import DEMO, Settings
from app.storage.shop_database import ShopDatabase
from app.storage.store import Store


@dataclass(frozen=True)
class OrderSystem:
    backend: OrderBackend | None = None
    catalogue: Catalogue | None = None


def open_shop_database(settings: Settings) -> ShopDatabase | None:
    if settings.orders == "demo":
        return demo_database(DEMO / "demo_shop" / "orders.yaml", settings.today)
    address = settings.orders_database_url
    return ShopDatabase.open(address.get_secret_value()) if address else None


def open_order_system(
    settings: Settings, http: httpx.AsyncClient, database: ShopDatabase | None, store: Store
) -> OrderSystem:
    url, key, secret = _credentials(settings)
    match settings.orders:
        case "shopify":
            shopify = _shopify(settings, http)
            return OrderSystem(ShopifyOrders(shopify, settings.shopify_refunds), ShopifyStore(shopify))
        case "woocommerce":
            woo = WooClient(http, url.partition("/wp-json")[0], key, secret)
            return OrderSystem(WooOrders(woo), WooProducts(woo))
        case "http":
            return OrderSystem(HttpOrders(http, url, key))
        case "demo" if database:
            return OrderSystem(DemoOrders(database, store))
        case "sql" if database:
            return OrderSystem(SqlOrders(database))
    return OrderSystem()


def store_policies(settings: Settings) -> StorePolicies | None:
    async def fetch() -> list[tuple[str, str, str]]:
        async with httpx.AsyncClient() as http:
            return await ShopifyStore(_shopify(settings, http)).policies()

    def read() -> list[tuple[str, str, str]]:
        """On the sync's own thread."""
        try:
            return asyncio.run(fetch())
        except BackendDown as failure:
            raise Unreachable(str(failure)) from None

    is_shopify = settings.orders == "shopify"
    return (
        StorePolicies(str(httpx.URL(str(settings.orders_url)).join("/policies")), read)
        if is_shopify
        else None
    )


def order_rules(settings: Settings) -> list[Rule]:
    if settings.return_rules:
        return read_rules(settings.return_rules)
    is_demo = settings.orders == "demo" or (settings.orders != "none" and settings.is_demo)
    return read_rules(DEMO / "demo_shop" / "return-rules.yaml") if is_demo else []


def build_order_router(
    system: OrderSystem, policy: OrderPolicy, notifier: Notifier, models: Models, llm: LLMClient | None
) -> OrderRouter:
    store, wording, access, actions = notifier.store, notifier.wording, None, list[OrderAction]()
    if system.backend:
        access, assessor = OrderAccess(system.backend, store), Assessor(policy, system.backend.makes)
        actions = [
            LookUpOrder(),
            TrackOrder(),
            CreateReturn(assessor, store),
            CancelOrder(assessor, store),
            ChangeAddress(assessor, access, notifier.has_email),
            RequestStatus(store),
            WithdrawRequest(store),
            ReportMissingItem(),
        ]
    return OrderRouter(
        models,
        OrderDialog(wording, access, {action.name: action for action in actions}, notifier.notice),
        ModelSlotReader(llm, models) if llm else None,
        ProductAnswerer(system.catalogue, wording) if system.catalogue else None,
    )


def _credentials(settings: Settings) -> tuple[str, str, str]:
    key, secret = (
        one.get_secret_value() if one else "" for one in (settings.orders_api_key, settings.orders_api_secret)
    )
    return str(settings.orders_url), key, secret


def _shopify(settings: Settings, http: httpx.AsyncClient) -> ShopifyClient:
    url, key, secret = _credentials(settings)
    return ShopifyClient(http, str(httpx.URL(url).join("/")), key, secret)
