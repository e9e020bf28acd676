"""The widget, the console and the pages around them."""

import re
from pathlib import Path

import jinja2
from fastapi import APIRouter, FastAPI, Response
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel

from app.locales import LANGUAGES, LOCALES, locale_data
from app.settings import Settings

_WEB = Path(__file__).parents[1] / "web"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


class WidgetSettings(BaseModel):
    is_open_to_customers: bool
    sends_email: bool
    shop_name: str | None
    privacy_url: str | None
    words: dict[str, dict[str, str]] = {language: locale_data(language, "widget") for language in LANGUAGES}


def _assembled_widget() -> str:
    """chat.js, with each file that it names in a comment put in that comment's place."""

    def read(name: str) -> str:
        # Every page of the shop loads it, so its indents, empty lines and comment lines are left out.
        text = re.sub(r"(?m)^ *(// .*\n|\n)?", "", (_WEB / "widget" / name).read_text("utf-8"))
        return re.sub(r" ?([{};:,])\s", r"\1", text) if name.endswith(".css") else text

    return re.sub(r"/\* ([\w./-]+\.(?:js|css)) \*/", lambda match: read(match[1]), read("chat.js"))


def add_pages(api: FastAPI, settings: Settings, is_demo: bool) -> None:
    routes = APIRouter(include_in_schema=False)
    pages = jinja2.Environment(loader=jinja2.FileSystemLoader([_WEB / "pages", LOCALES]), autoescape=True)
    widget = _assembled_widget()

    def page(name: str) -> HTMLResponse:
        return HTMLResponse(
            pages.get_template(name).render(settings=settings, languages=LANGUAGES), headers=_HEADERS
        )

    routes.get("/")(lambda: page("storefront.html" if is_demo else "preview.html"))
    routes.get("/console")(lambda: page("console.html"))
    routes.get("/privacy")(lambda: page("privacy.html"))

    @routes.get("/widget.js")
    async def widget_script() -> Response:
        """With the server's part of its settings, so that a page view costs one request."""
        privacy_url = str(settings.privacy_url) if settings.privacy_url else None
        served = WidgetSettings(
            is_open_to_customers=settings.mode != "staff",
            sends_email=settings.smtp_url is not None,
            shop_name=settings.shop_name,
            privacy_url=privacy_url,
        )
        script = widget.replace("{/* settings */}", served.model_dump_json(ensure_ascii=True))
        return Response(script, media_type="text/javascript", headers={"Cache-Control": "max-age=300"})

    api.include_router(routes)
    api.mount("/static", StaticFiles(directory=_WEB / "static"))
