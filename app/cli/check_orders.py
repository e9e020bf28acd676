"""nova-assistant check-orders"""

import asyncio

import httpx

from app.errors import SetupError
from app.orders.backends.backend import REQUESTS, BackendDown
from app.settings import Settings
from app.storage.database import throwaway_database
from app.storage.store import Store
from app.terminal import console
from app.wiring.orders import OrderSystem, open_order_system, open_shop_database, order_rules, store_policies

# What to look at, by the words of the failure.
_ADVICE = {
    "client id": "Check NOVA_ORDERS_API_KEY and NOVA_ORDERS_API_SECRET, and that the app is installed.",
    "ACCESS_DENIED to Orders": "If it has the scopes, turn on protected customer data for the app in the Dev "
    "Dashboard, with the name, email and address fields.",
    "HTTP 401": "Check NOVA_ORDERS_API_KEY, and NOVA_ORDERS_API_SECRET if it has one.",
    "HTTP 403": "The key lacks a right, or a firewall is turning it away.",
    "HTTP 404": "Check NOVA_ORDERS_URL and, on WooCommerce, that permalinks are not Plain.",
    "HTTP 30": "Set NOVA_ORDERS_URL to where it redirects; for Shopify, to the address at myshopify.com.",
    "the request failed": "Check NOVA_ORDERS_URL, and that this machine can reach it.",
    "its database failed": "Check NOVA_ORDERS_DATABASE_URL, and that the views orders and order_items exist.",
}


def check_orders(settings: Settings, email: str | None) -> bool:
    """Whether nothing is lacking."""
    rules, store = order_rules(settings), Store(throwaway_database())
    system = open_order_system(settings, httpx.AsyncClient(), open_shop_database(settings), store)
    if not system.backend:
        raise SetupError("No order system is set. Set NOVA_ORDERS.")
    faults, notes = asyncio.run(_try(system, email))
    for kind in REQUESTS:
        noun, count = kind.replace("_", " ").capitalize(), sum(rule.action == kind for rule in rules)
        by_whom = "made in the order system" if kind in system.backend.makes else "entered by staff"
        notes.append(f"{noun}s are {by_whom}, under {count or 'no'} rules.")
    if not (settings.smtp_url or settings.customer_token_secret):
        notes.append("Nobody can change an address until NOVA_SMTP_URL or NOVA_CUSTOMER_TOKEN_SECRET is set.")
    if policies := store_policies(settings):
        notes.append(f"To answer from the store's policies, import {policies.url} as a help site.")
    for line in faults or [*notes, "The order system works."]:
        console().print(line, soft_wrap=True)
    return not faults


async def _try(system: OrderSystem, email: str | None) -> tuple[list[str], list[str]]:
    assert system.backend
    faults, notes = list[str](), list[str]()
    try:
        faults += await system.backend.faults()
        orders = await system.backend.orders_of((email or "nobody@example.com").lower())
        if email:
            notes += [
                f"{order.number}: {order.status}" for order in orders if order.email.lower() == email.lower()
            ]
            faults += [] if notes else ["That address has no orders."]
        if system.catalogue:
            await system.catalogue.products(["anything"])
    except BackendDown as failure:
        advice = next((text for words, text in _ADVICE.items() if words in str(failure)), "")
        faults.append(f"The order system cannot be used: {failure}. {advice}".rstrip())
    return faults, notes
