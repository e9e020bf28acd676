"""Whether a message belongs to an errand, and what the errand then knows."""

from app.assistant.errands.errand import Errand, Tool
from app.assistant.errands.hearing import LIKELY, SURE, Heard
from app.language.detection import Language

_WISH_CHARACTERS = 500
ABOUT_THE_PRODUCT = {"most": 1, "sku": None, "quantity": None, "condition": None, "is_opened": None}


def is_surely_an_errand(heard: Heard, errand: Errand | None, has_backend: bool) -> bool:
    """If so, the documents are not searched."""
    if heard.continues(errand) or (heard.is_bare and heard.number and has_backend):
        return True
    # With no order to look at, the page on how to make a return is the best that can be given.
    return heard.likelihood >= SURE and (
        has_backend or heard.tool is not Tool.CREATE_RETURN or bool(heard.number)
    )


def advanced(errand: Errand | None, heard: Heard, language: Language) -> Errand:
    tool = heard.tool if heard.likelihood >= LIKELY else errand.tool if errand else Tool.SHIPPING_STATUS
    if errand is None:
        errand = Errand(tool=tool, language=language, wish=heard.wish)
    elif not heard.continues(errand):
        errand = errand.but(tool=tool, language=language, wish=heard.wish, **ABOUT_THE_PRODUCT)
    elif errand.awaiting in ("order", "email", "order_and_email"):
        is_new_wish = heard.likelihood >= SURE and not heard.is_bare
        errand = errand.but(
            tool=tool if is_new_wish else errand.tool, wish=f"{errand.wish} {heard.wish}"[:_WISH_CHARACTERS]
        )
    elif heard.number:
        errand = errand.but(tool=tool if heard.likelihood >= SURE else errand.tool, wish=heard.wish)
    number = heard.number or (heard.choice if errand.awaiting == "order" else None)
    if number and number != errand.number:
        errand = errand.but(number=number, is_proven=False)
    if heard.email and heard.email != errand.email:
        errand = errand.but(email=heard.email, is_proven=False)
    return _with_replies(errand, heard).but(detours=0)


def _with_replies(errand: Errand, heard: Heard) -> Errand:
    if heard.choice and errand.awaiting != "order":
        errand = errand.but(**(ABOUT_THE_PRODUCT if errand.sku else {})).but(sku=heard.choice)
    is_opened = heard.is_opened
    if (
        is_opened is None
        and errand.awaiting == "seal"
        and errand.has_just_asked
        and heard.consent is not None
    ):
        is_opened = not heard.consent
    given = {"condition": heard.condition, "quantity": heard.quantity, "is_opened": is_opened}
    return errand.but(**{name: value for name, value in given.items() if value is not None})


def facts_of(errand: Errand) -> tuple[object, ...]:
    return (
        errand.tool,
        errand.number,
        errand.email,
        errand.sku,
        errand.quantity,
        errand.condition,
        errand.is_opened,
    )
