"""A business's messages as the models read them, with the follow-ups that can be made from them."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from app.knowledge.document import Passage
from app.knowledge.markdown import CELL_SEPARATOR
from app.language.words import for_model
from app.locales import ENGLISH, Language
from app.retrieval.index import MessageNormalizer
from training.corpus import Business, Message

_ELLIPSES = (
    "and {}",
    "what about {}",
    "and for {}",
    "and the {}",
    "how about {}",
    "{}",
    "ok and {}",
    "now {}",
)
_ROW_FOLLOW_UP_SHARE = 0.6
_TOPIC_CHANGE_SHARE = 0.05
# In a help centre of how-to articles, the rest of the article often answers too.
_HOW_TO_SHARE = 0.06


def as_read(text: str, normalizer: MessageNormalizer, usual: Language) -> str:
    body = normalizer.body(text)
    return normalizer.clean(body, normalizer.language_of(body, usual) or usual)


def prepared(business: Business, rng: random.Random) -> Business:
    normalizer = MessageNormalizer([p.text_in_context for p in business.passages], business.language)
    read = partial(as_read, normalizer=normalizer, usual=business.language)
    written = [*business.messages, *_row_follow_ups(business, rng)]
    messages = [replace(m, text=read(m.text), earlier=m.earlier and read(m.earlier)) for m in written]
    return replace(business, messages=messages)


def with_topic_changes(business: Business, rng: random.Random) -> Iterator[Message]:
    """A few messages follow one on another page, since the router can take them for follow-ups."""
    openers = [message for message in business.messages if message.answers and not message.earlier]
    for message in business.messages:
        opener = rng.choice(openers)
        pages = {passage.document.name for passage in message.answers}
        changes = pages and not message.earlier and opener.answers[0].document.name not in pages
        if changes and rng.random() < _TOPIC_CHANGE_SHARE:
            message = replace(message, earlier=opener.text, near_miss=opener.answers[0])
        yield message


def is_how_to(business: Business) -> bool:
    precise = [message for message in business.messages if not message.is_everyday]
    return sum(message.is_broad for message in precise) > _HOW_TO_SHARE * len(precise)


def is_wrong(passage: Passage, message: Message, how_to: bool) -> bool:
    """Whether the labels say that the passage does not answer."""
    if message.is_everyday or not message.answers:
        return passage not in message.answers
    own = message.answers[0]
    if message.is_broad or (how_to and passage.kind != "row"):
        return passage.document is not own.document
    return passage is not own


def _row_follow_ups(business: Business, rng: random.Random) -> Iterator[Message]:
    """A question about one row, then "and <another row>?", which that other row answers."""
    for message in business.messages if business.language == ENGLISH else ():
        if message.earlier or [passage.kind for passage in message.answers] != ["row"]:
            continue
        (own,) = message.answers
        siblings = [
            p for p in business.passages if p.kind == "row" and p is not own and p.context == own.context
        ]
        if siblings and _row_key(own) in for_model(message.text) and rng.random() < _ROW_FOLLOW_UP_SHARE:
            row = rng.choice(siblings)
            text = rng.choice(_ELLIPSES).format(_row_key(row))
            yield replace(message, earlier=message.text, text=text, answers=(row,))


def _row_key(row: Passage) -> str:
    return for_model(row.text.split(CELL_SEPARATOR)[0].split(": ")[-1])
