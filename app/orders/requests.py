"""Puts a stored request, and what has become of it, into words."""

from app.language.wording import Wording
from app.locales import Language
from app.orders.backends.backend import REQUESTS, AddressChange, OrderRequest, ReturnRequest
from app.storage.approvals import Approval

# By its status: the phrase for a return, and for any other kind.
_PHRASES = {
    "pending": ("return_already_asked", "request_waiting"),
    "approved": ("return_approved", "request_approved"),
    "completed": ("return_approved", "request_approved"),
    "rejected": ("return_rejected", "request_rejected"),
    "failed": ("return_failed", "request_failed"),
    "cancelled": ("return_withdrawn", "request_withdrawn"),
}


def request_of(approval: Approval) -> OrderRequest:
    return REQUESTS[approval.kind].model_validate(approval.request)


def counted(name: str, quantity: int) -> str:
    return f"{quantity} × {name}" if quantity > 1 else name


def described(request: OrderRequest, wording: Wording, language: Language) -> str:
    return wording.say(f"a_{request.kind}", language, **_values(request))


def news_of(approval: Approval, wording: Wording, language: Language, is_too_late: bool = False) -> str:
    request = request_of(approval)
    phrase = "request_too_late" if is_too_late else _PHRASES[approval.status][approval.kind != "return"]
    if approval.status == "completed" and approval.reference:
        phrase = f"{approval.kind}_created"
    values = {**_values(request), "request": described(request, wording, language)}
    text = wording.say(phrase, language, reference=approval.reference, **values)
    # An approval's note is about what was then not done.
    note = approval.note if approval.status in ("completed", "rejected") else None
    return f"{text}\n\n{note}" if note else text


def _values(request: OrderRequest) -> dict[str, object]:
    values: dict[str, object] = {"order": request.order_number}
    if isinstance(request, ReturnRequest):
        values["item"] = counted(request.name, request.quantity)
    if isinstance(request, AddressChange):
        values["address"] = request.address
    return values
