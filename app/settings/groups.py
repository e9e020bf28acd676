"""The settings, by subject. Their docstrings are the manual's settings page."""

import re
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

import limits
from pydantic import (
    AfterValidator,
    AnyUrl,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    HttpUrl,
    SecretStr,
    UrlConstraints,
    field_validator,
)
from pydantic_settings import NoDecode

from app.domain.profile import Mode, ShopProfile
from app.inference.catalogue import EMBEDDER
from app.locales import Language
from app.outbox.senders import SmtpTls
from app.settings.kinds import (
    Amount,
    AnyCase,
    Colour,
    CommaList,
    Guidance,
    HomePath,
    Hours,
    Key,
    OrOff,
    Share,
    check_address,
    from_json,
)

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the demo inside the package; a checkout has it at the top level.
DEMO = _PACKAGE / "demo" if (_PACKAGE / "demo").is_dir() else _PACKAGE.parent


class Group(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Data(Group):
    """Documents and data"""

    kb: HomePath = DEMO / "knowledge_base"
    """A [folder](documents.md) of documents or a [site](sites.md). Unset: the last served, else the demo"""
    kb_base_url: HttpUrl | None = None
    """Where the folder is published, for its citations' [addresses](documents.md#links-and-addresses)"""
    source_url: str | None = None
    """A [site](sites.md) to import at start, beside a folder in `NOVA_KB`. Its host is trusted"""
    source_private_hosts: CommaList = []
    """[Private hosts](sites.md#private-networks) that may be imported, separated by commas"""
    source_sync_minutes: Annotated[Annotated[float, Field(gt=0, le=10**6)] | None, OrOff] = 360
    """How often each site is synced; or `off`"""
    data: HomePath = Path("data")
    """Holds the SQLite database, the generated staff key and the record of erasures"""
    database_url: str | None = Field(None, repr=False)
    """`postgresql://user:password@host/name`, for [replicas](deployment.md#replicas). Unset: SQLite"""
    retention_days: Annotated[Annotated[float, Field(gt=0, le=36_500)] | None, OrOff] = 90
    """A conversation is [erased](privacy.md#erasure) this long after its last message; or `off`"""
    document_language: Language | None = None
    """That of most documents, such as `en` or `es`. Unset: detected"""
    timezone: ZoneInfo | None = None
    """For documents' dates, opening hours and reports, such as `Europe/Madrid`. Unset: the machine's"""
    as_of: date | None = None
    """Take this day, as YYYY-MM-DD, for today in policies, orders and reports. For trials only"""


class Serving(Group):
    """Serving"""

    host: str = "127.0.0.1"
    """Where to listen"""
    port: int = Field(8000, ge=1, le=65535)
    """The port to listen on"""
    staff_key: Key = None
    """The shared [staff key](staff.md#keys). Unset: one is generated. `off`: only named keys work"""
    oidc_issuer: HttpUrl | None = None
    """An OpenID Connect provider through which [staff sign in](staff.md#single-sign-on)"""
    oidc_client_id: str | None = None
    """The assistant's client id at that provider"""
    oidc_client_secret: Key = None
    """Its client secret"""
    rate_limit: str = "60/minute"
    """For each client address, or `off`"""
    max_turns: int = Field(48, ge=1, le=10_000)
    """Messages that one replica works on or queues at once. Past that it answers 503"""
    cors_origins: CommaList = []
    """Sites whose pages may show the widget or call the API, separated by commas"""
    trusted_proxies: CommaList = ["127.0.0.1", "::1"]
    """[Proxies](deployment.md#facing-the-internet) whose `X-Forwarded-For` is believed, as addresses or
    networks; or `off`"""
    log_format: Annotated[Literal["auto", "json", "text"], AnyCase] = "auto"
    """`json`, with a line for each request, or `text`. `auto` is JSON for a server off a terminal"""
    otlp_url: HttpUrl | None = None
    """Where to send [traces](operations.md#traces), such as `http://collector:4318/v1/traces`"""

    @field_validator("cors_origins")
    @classmethod
    def _check_origins(cls, origins: list[str]) -> list[str]:
        if not all(origin == "*" or re.fullmatch("https?://[^/]+", origin) for origin in origins):
            raise ValueError("write each origin as https://shop.example, with no path")
        return origins

    @field_validator("rate_limit")
    @classmethod
    def _check_rate_limit(cls, value: str) -> str:
        if value.lower() != "off":
            try:
                (limit,) = limits.parse_many(value)
            except ValueError:
                raise ValueError("write a rate such as 30/minute, or off") from None
            if not limit.amount:
                raise ValueError("a rate of 0 would refuse every request; write off to lift the limit")
        return value.lower()


class Replies(Group):
    """Replies"""

    min_confidence: Share = ShopProfile.min_confidence
    """Below this, a question goes to a person. Raise it for
    [fewer wrong answers and more handoffs](evaluation.md#the-trade-off)"""
    shop_name: str | None = None
    """For the widget, the console, Swagger UI and the model's prompt"""
    colour: Colour | None = None
    """The widget's, such as `#1f5f8b`"""
    greeting: str | None = None
    """The widget's first line, in place of its own in every language"""
    emergency_number: str = "112"
    """Given in safety advice"""
    wording: HomePath | None = None
    """A YAML file that [replaces the assistant's own phrases](widget.md#your-own-wording)"""
    cache_size: int = Field(2000, ge=0)
    """Replies kept in memory, for up to a day; 0 turns the cache off"""


class LocalModels(Group):
    """Local models"""

    device: Literal["auto", "cpu", "cuda"] = "auto"
    """`cpu` or `cuda`; `auto` takes a GPU if PyTorch has one. The GPU path is untested"""
    precision: Literal["auto", "fp32", "bf16", "int8"] = "auto"
    """`auto` is `int8`, which gives the same replies on every CPU; on a GPU it is `fp32`"""
    embedding_model: str = EMBEDDER
    """A hub name or folder, for search. No query prefix is added, and `confidence` is calibrated for
    the default only"""


class LanguageModel(Group):
    """Language model"""

    llm_provider: str = "none"
    """`none` quotes the documents; `openai` is any compatible server; `anthropic`; or the import path of
    [your own class](llm.md#your-own-provider)"""
    llm_base_url: HttpUrl | None = None
    """For `openai` it includes `/v1`. Unset: the provider's own"""
    llm_model: str | None = None
    """Needed with `openai` and `anthropic`"""
    llm_api_key: Key = None
    """A local server needs none"""
    llm_leads: Annotated[Literal["auto", "yes", "no"], AnyCase] = "auto"
    """Whether the model [decides what is covered](llm.md#who-leads): `yes`, `no`, or if it passes a probe"""
    llm_guidance: Guidance | None = None
    """A few lines on [tone and wording](llm.md#your-voice), of up to 1,500 characters"""
    llm_temperature: Annotated[float, Field(ge=0, le=2)] | None = 0.1
    """Left out when empty, or once the server refuses it"""
    llm_max_tokens: int = Field(3000, ge=1)
    """The cap on a reply, its quotes and any reasoning"""
    llm_reasoning_effort: (
        Annotated[Literal["none", "minimal", "low", "medium", "high", "xhigh"], AnyCase] | None
    ) = None
    """`none`, `minimal`, `low`, `medium`, `high` or `xhigh`. Unset: [by the server](llm.md#providers)"""
    llm_extra_body: Annotated[dict[str, Any], NoDecode, BeforeValidator(from_json)] = {}
    """A JSON object of fields to add to every request. A null takes one of ours out"""
    llm_max_tokens_field: Literal["max_tokens", "max_completion_tokens"] | None = None
    """Unset: `max_completion_tokens` for OpenAI and Azure, else `max_tokens`; the other if that is refused"""
    llm_prompt_tokens: int = Field(4200, ge=500)
    """The prompt's budget, at three bytes a token. The last sections are dropped to meet it"""
    llm_timeout: float = Field(30, gt=0)
    """Seconds for one whole call"""
    llm_deadline: float | None = Field(None, gt=0)
    """Seconds for all of a turn's calls, waits included. Unset: 1.5 times the timeout"""
    llm_retries: int = Field(2, ge=0, le=10)
    """After a dropped connection, 408, 409, 429 or 5xx"""
    llm_attempts: int = Field(2, ge=1, le=10)
    """Drafts to try before quoting"""
    llm_daily_tokens: Annotated[Annotated[int, Field(ge=0)] | None, OrOff] = 2_000_000
    """Past this many in a day it quotes, and tells staff; or `off`"""
    llm_input_price: Amount = 0
    """For a million tokens read, in `NOVA_CURRENCY`"""
    llm_output_price: Amount = 0
    """For a million tokens written"""
    llm_prompt: HomePath | None = None
    """Your own template for answers"""
    judge_provider: str | None = None
    """For [`eval --judge`](evaluation.md#a-model-as-judge). Setting any of these three stops the assistant's
    URL and key being used"""
    judge_base_url: HttpUrl | None = None
    """The judge's server"""
    judge_api_key: Key = None
    """The judge's key"""

    @field_validator("llm_provider")
    @classmethod
    def _check_provider(cls, value: str) -> str:
        if value.lower() in ("none", "openai", "anthropic"):
            return value.lower()
        if not re.fullmatch(r"[\w.]+[.:]\w+", value):
            raise ValueError("write none, openai, anthropic, or an import path such as my_shop.llm:Client")
        return value


class Orders(Group):
    """Orders"""

    orders: Annotated[Literal["none", "demo", "shopify", "woocommerce", "sql", "http"], AnyCase] = "none"
    """`none`, `demo`, `shopify`, `woocommerce`, `sql` or `http`: the [order system](order-systems.md)"""
    orders_database_url: SecretStr | None = None
    """The shop's database, as a SQLAlchemy URL, for `sql` and for [questions about data](insights.md)"""
    orders_url: HttpUrl | None = None
    """The store's address; for `http`, that of its API"""
    orders_api_key: Key = None
    """Shopify's client id or access token; WooCommerce's consumer key; for `http`, a bearer token"""
    orders_api_secret: Key = None
    """Shopify's client secret, or WooCommerce's consumer secret"""
    shopify_refunds: bool = False
    """Whether an approved cancellation also refunds the customer's payment"""
    customer_token_secret: SecretStr | None = Field(None, min_length=32)
    """With which the storefront signs customers' tokens; at least 32 characters"""
    return_rules: HomePath | None = None
    """The [rules](orders.md#rules) on orders. Unset: the demo's with the demo, else none"""
    data_columns: CommaList = [
        *map(
            "orders.{}".format, ("id", "status", "placed_on", "delivered_on", "region", "is_member", "total")
        ),
        *map("order_items.{}".format, ("order_id", "sku", "name", "category", "quantity", "unit_price")),
    ]
    """All that staff's questions about data may read"""


class Desk(Group):
    """Support desk"""

    mode: Annotated[Mode, AnyCase] = "auto"
    """`auto`, `draft` or `staff`: [who gets replies](desk.md#rollout-modes)"""
    opening_hours: Hours | None = None
    """Such as `Mon-Fri 9:00-18:00; Sat 10:00-14:00; Dec 25 off`: OpenStreetMap's notation, without `PH`"""
    staff_silence_minutes: float = Field(30, gt=0, le=525_600)
    """After this long without a word from staff, the assistant answers again"""
    human_cost: Amount | None = None
    """What a conversation with a person costs, for the dashboard"""
    currency: str = Field("EUR", pattern="^[A-Za-z]{3}$")
    """Of that, and of the language model's prices"""
    public_url: HttpUrl | None = None
    """For links to the console in emails and webhooks. Unset: where staff last signed in"""
    privacy_url: HttpUrl | None = None
    """The notice that the widget links. Unset: the built-in `/privacy`"""
    webhook_url: HttpUrl | None = None
    """Gets the [desk's events](desk.md#webhooks-and-email)"""
    webhook_secret: SecretStr | None = None
    """`whsec_` and then the output of `openssl rand -base64 32`"""
    smtp_url: (
        Annotated[AnyUrl, UrlConstraints(allowed_schemes=["smtp", "smtps"], host_required=True)] | None
    ) = None
    """`smtp://user:password@host:587` or `smtps://…`, percent-encoded. Unset: no email is offered"""
    smtp_tls: Annotated[SmtpTls, AnyCase] = "auto"
    """`starttls`, `implicit` or `off`. `auto` is `implicit` for `smtps://`, `off` to this machine, else
    `starttls`"""
    email_from: Annotated[str, AfterValidator(check_address)] | None = None
    """The sender of every email"""
    staff_emails: Annotated[CommaList, AfterValidator(lambda all_: [*map(check_address, all_)])] = []
    """Who hears of tickets, separated by commas"""
    email_delay_seconds: float = Field(60, ge=0, le=86_400)
    """How long a customer has to see a reply in the chat before it is emailed"""

    @field_validator("webhook_secret")
    @classmethod
    def _check_secret(cls, secret: SecretStr | None) -> SecretStr | None:
        shape = r"(whsec_)?([A-Za-z0-9+/]{4}){7,}[A-Za-z0-9+/]{2}[A-Za-z0-9+/=]{2}"
        if secret and not re.fullmatch(shape, secret.get_secret_value()):
            raise ValueError(
                "write whsec_ and then at least 24 bytes in base64, as from: openssl rand -base64 32"
            )
        return secret


class Channels(Group):
    """Channels and helpdesks"""

    imap_url: (
        Annotated[AnyUrl, UrlConstraints(allowed_schemes=["imap", "imaps"], host_required=True)] | None
    ) = Field(None, repr=False)
    """`imaps://user:password@host/INBOX`, percent-encoded. It turns on the [email channel](email.md)"""
    email_mode: Annotated[Literal["auto", "draft"], AnyCase] = "draft"
    """`auto` sends answers to email at once, if the rollout mode does"""
    imap_authserv_id: str | None = None
    """The name under which your mail provider [vouches for senders](email.md#whose-orders)"""
    mail_token_url: HttpUrl | None = None
    """For [OAuth](email.md#oauth), which IMAP and SMTP use where their address has no password"""
    mail_client_id: str | None = None
    """The OAuth client's id"""
    mail_client_secret: Key = None
    """Its secret"""
    mail_refresh_token: Key = None
    """For Gmail. Unset: Microsoft 365's client credentials"""
    chatwoot_url: HttpUrl | None = None
    """The address of your [Chatwoot](chatwoot.md)"""
    chatwoot_token: Key = None
    """The agent bot's access token"""
    chatwoot_secret: Key = None
    """The agent bot's webhook secret"""
    zendesk_url: HttpUrl | None = None
    """Such as `https://tea.zendesk.com`. Handoffs then open [tickets there](zendesk.md)"""
    zendesk_client_id: str | None = None
    """The identifier of an OAuth client in Zendesk"""
    zendesk_client_secret: Key = None
    """Its secret"""
