"""A reply for a channel that has no buttons, cards or source panel."""

from collections.abc import Iterator

from app.domain.message import ReplyDetails
from app.domain.reply import Reply
from app.language.wording import Wording


def with_sources(text: str, reply: Reply | ReplyDetails, wording: Wording, language: str) -> str:
    sources = [*_sources(reply)]
    return "\n\n".join(
        [
            text,
            *_extras(text, reply),
            *(["\n".join([wording.say("sources", language), *sources])] if sources else []),
        ]
    )


def _sources(reply: Reply | ReplyDetails) -> Iterator[str]:
    for citation in sorted(reply.citations, key=lambda one: one.number):
        heading = " › ".join(dict.fromkeys([citation.title, citation.section]))
        yield f"[{citation.number}] {heading}" + (f": {citation.url}" if citation.url else "")


def _extras(text: str, reply: Reply | ReplyDetails) -> Iterator[str]:
    tracking = reply.order.tracking if reply.order else None
    links = [
        *(link for one in reply.citations for link in one.links),
        *reply.product_links,
        *filter(None, [tracking]),
    ]
    unsaid = {link.url: link.text for link in links if link.url.removeprefix("mailto:") not in text}
    if reply.choices and not any(one.label.lower() in text.lower() for one in reply.choices):
        yield " / ".join(one.label for one in reply.choices)
    if unsaid:
        yield "\n".join(f"{label}: {url}" for url, label in unsaid.items())
