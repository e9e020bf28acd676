"""The widget, the console and the pages around them."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import jinja2
from anyio import to_thread
from fastapi import APIRouter, FastAPI, Header, Response
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel

from app.domain.profile import ShopProfile
from app.domain.values import digest
from app.locales import LANGUAGES, LOCALES, locale_data
from app.reports.launch import LaunchService
from app.settings import Settings
from app.storage.database import FAILURES

_WEB = Path(__file__).parents[1] / "web"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
_TEMPLATES = jinja2.Environment(loader=jinja2.FileSystemLoader([_WEB / "pages", LOCALES]), autoescape=True)
# No string in the scripts has one of these.
_SPARE_SPACE = re.compile(r"(?<=[;{,(])\n|(?<=\)) (?=\{)|(?<=\bif) (?=\()| (=>?|[=!]==|&&|\|\|) ")
_ORIGIN = re.compile(r"https?://[\w.:\[\]-]{1,200}", re.A)


class WidgetSettings(BaseModel):
    is_open_to_customers: bool
    sends_email: bool
    shop_name: str | None
    colour: str | None
    greeting: str | None
    privacy_url: str | None
    words: dict[str, dict[str, str]] = {language: locale_data(language, "widget") for language in LANGUAGES}


def _assembled_widget() -> str:
    """chat.js, with each file that it names in a comment put in that comment's place."""

    def read(name: str) -> str:
        # Every page of the shop loads it, so its comments and spare white space are left out.
        text = re.sub(r"(?m)^ *(// .*\n|\n)?|(?<=;) // .*", "", (_WEB / "widget" / name).read_text("utf-8"))
        return (
            re.sub(r" ?([{};:,])\s", r"\1", text).replace(";}", "}")
            if name.endswith(".css")
            else _SPARE_SPACE.sub(r"\1", text)
        )

    return re.sub(r"/\* ([\w./-]+\.(?:js|css)) \*/", lambda match: read(match[1]), read("chat.js"))


@dataclass(frozen=True)
class Pages:
    settings: Settings
    profile: Callable[[], ShopProfile]

    def render(self, name: str, status: int = 200, **values: object) -> HTMLResponse:
        shop = self.profile()
        values |= {
            "settings": self.settings,
            "shop": shop,
            "languages": LANGUAGES,
            "version": digest(repr(shop))[:8],
        }
        return HTMLResponse(_TEMPLATES.get_template(name).render(values), status, _HEADERS)


def add_pages(api: FastAPI, pages: Pages, launch: LaunchService) -> None:
    routes = APIRouter(include_in_schema=False)
    widget, settings, page, is_demo = _assembled_widget(), pages.settings, pages.render, launch.is_demo

    routes.get("/")(lambda: page("storefront.html" if is_demo else "preview.html"))
    routes.get("/console")(lambda: page("console.html"))
    routes.get("/privacy")(lambda: page("privacy.html"))

    def is_listed(origin: str) -> bool:
        return bool({origin, "*"}.intersection(settings.cors_origins))

    @routes.get("/widget-origin")
    def check_origin(response: Response, origin: Annotated[str, Header()] = "") -> bool:
        """A browser hides why it refused a call, so the widget asks here whether its site may call."""
        response.headers.update({"Access-Control-Allow-Origin": "*", "Cache-Control": "no-store"})
        is_allowed = not origin or is_listed(origin)
        if not is_allowed and _ORIGIN.fullmatch(origin):
            launch.note_refused(origin)
        return is_allowed

    @routes.get("/widget.js")
    async def widget_script(referer: Annotated[str, Header()] = "") -> Response:
        """With the server's part of its settings, so that a page view costs one request."""
        shop = pages.profile()
        if (site := _ORIGIN.match(referer)) and is_listed(site[0]):
            with suppress(*FAILURES):
                await to_thread.run_sync(launch.note_widget_on, site[0])
        privacy_url = str(settings.privacy_url) if settings.privacy_url else None
        served = WidgetSettings(
            is_open_to_customers=shop.mode != "staff",
            sends_email=bool(settings.smtp_url or settings.zendesk_url),
            shop_name=shop.shop_name,
            colour=shop.colour,
            greeting=shop.greeting,
            privacy_url=privacy_url,
        )
        script = widget.replace("{/* settings */}", served.model_dump_json(exclude_none=True))
        return Response(script, media_type="text/javascript", headers={"Cache-Control": "max-age=60"})

    api.include_router(routes)
    api.mount("/static", StaticFiles(directory=_WEB / "static"))
