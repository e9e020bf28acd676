"""The examples of each classifier, as it will read them."""

import random
import re
from collections.abc import Iterable, Sequence
from zlib import crc32

from app.inference.router import Intent
from app.language.parts import clauses
from app.language.words import for_model
from app.locales import ENGLISH
from app.orders.parsing import number_in, without_details
from app.retrieval import injection
from app.retrieval.index import MessageNormalizer
from training.corpus import DATA, Business, read_lines
from training.questions import as_read

Classes = dict[str, list[str]]

_PRECISE_MESSAGES = 4500
_ORDINARY_MESSAGES = 1200
_ORDINARY_CLAIMS, _CLAUSES = 500, 1200
_POLICY_QUESTIONS, _EVERYDAY_MESSAGES = 1500, 4000
_NO_ESCALATIONS = (
    "moods/angry",
    "orders/create_return",
    "orders/shipping_status",
    "orders/look_up_order",
    "orders/cancel_order",
    "orders/change_address",
    "orders/missing_item",
    "orders/request_status",
    "orders/withdraw_request",
    "conditions/faulty",
    "consent/other",
)
# The everyday messages have not been sorted for these actions.
_MAY_BE_A_REQUEST = re.compile(
    r"(cancel|ann?ul|storn).*(order|pedido|commande|bestell|ordine|encomenda)|(order|parcel).*(cancel|address)"
    r"|(wrong|change).* address|missing|stock"
)
_CALM_ROUTES, _PER_CALM_ROUTE = (
    ("greeting", "thanks", "goodbye", "agreement", "identity", "small_talk", "off_topic"),
    60,
)
_GRAVE_ROUTES, _PER_GRAVE_ROUTE = ("person", "fraud", "legal", "safety", "self_harm"), 250


def labelled_examples(businesses: Sequence[Business], seed: int) -> dict[str, Classes]:
    """By the classifier's name. The businesses' messages have been prepared."""
    rng = random.Random(seed)
    messages = [message for business in businesses for message in business.messages]
    openers = sorted({m.text for m in messages if m.is_everyday and not m.earlier})
    alone = rng.sample([m.text for m in messages if not (m.earlier or m.is_everyday)], _PRECISE_MESSAGES)
    alone += openers
    # Some everyday messages change the topic after an earlier one, and are not marked as doing so.
    leaning = [m.text for m in messages if m.earlier and not m.is_everyday]
    follow_ups = _folder("follow_ups")
    follow_ups = {
        "alone": alone + _cleaned(follow_ups["standalone"]),
        "leaning": leaning + _cleaned(follow_ups["dependent"]),
    }
    routes = _folder("routes")
    intents = {intent.value: _cleaned(routes[intent]) for intent in Intent}
    named = {text for texts in intents.values() for text in texts}
    intents[Intent.QUESTION] += [text for texts in follow_ups.values() for text in texts if text not in named]
    # Anger and talk of an order are for other classifiers to notice.
    harmless = [line for name in _NO_ESCALATIONS for line in read_lines(f"{name}.txt")]
    # A message's clauses are read alone too.
    pieces = sorted({clause for line in harmless for clause in clauses(line)})
    intents[Intent.QUESTION] += _cleaned([*harmless, *rng.sample(pieces, _CLAUSES)])
    personal = [text for line in routes["personal_asides"] for text in (line, *clauses(line))]
    intents[Intent.QUESTION] += _cleaned(personal)
    intents[Intent.AGREEMENT] += _cleaned(read_lines("consent/yes.txt"))
    # Outside a dialog, a bare "cancel" asks how to.
    intents[Intent.THANKS] += _cleaned(line for line in read_lines("consent/no.txt") if "cancel" not in line)
    asides = [line for name in _CALM_ROUTES for line in rng.sample(routes[name], _PER_CALM_ROUTE)]

    everyday = [m for m in messages if m.is_everyday and m.answers and not m.earlier]
    precise = [m.text for m in messages if m.quoted]
    breadth = {
        "narrow": [m.text for m in everyday if not m.is_broad] + rng.sample(precise, _POLICY_QUESTIONS),
        "broad": [m.text for m in everyday if m.is_broad],
    }
    moods = _folder("moods")
    moods["calm"] += rng.sample(alone, _ORDINARY_MESSAGES) + asides + read_lines("consent/other.txt")
    moods["calm"] += routes["personal_asides"][::2]
    orders = _folder("orders")
    # The everyday messages that do tell of an order are in its own files.
    about_orders = set(_cleaned(line for lines in orders.values() for line in lines))
    del orders["unsure"]
    plain = [text for text in openers if text not in about_orders and not _MAY_BE_A_REQUEST.search(text)]
    orders["other"] += rng.sample(plain, _EVERYDAY_MESSAGES)
    orders["other"] += rng.sample(precise, _POLICY_QUESTIONS) + asides
    orders["other"] += [line for name in _GRAVE_ROUTES for line in rng.sample(routes[name], _PER_GRAVE_ROUTE)]
    in_a_dialog = {
        "order-intents": orders,
        "conditions": _folder("conditions"),
        "consent": _folder("consent"),
    }

    sentences = sorted({s.text for b in businesses for passage in b.passages for s in passage.sentences})
    injections = _folder("injection")
    injections["policy"] += [
        *filter(injection.SPEAKS_TO_A_MODEL.search, sentences),
        *rng.sample(sentences, _ORDINARY_CLAIMS),
    ]
    return {
        "intents": intents,
        "follow-ups": follow_ups,
        "breadth": breadth,
        "moods": {label: _cleaned(texts) for label, texts in moods.items()},
        "injection": {label: [*map(injection.as_read, texts)] for label, texts in injections.items()},
    } | {
        name: {
            label: [for_model(without_details(t, number_in(t))) for t in texts]
            for label, texts in classes.items()
        }
        for name, classes in in_a_dialog.items()
    }


def split(classes: Classes) -> tuple[Classes, Classes]:
    """Nine tenths to learn from, and a tenth that the embedder never sees, to measure a classifier on."""
    is_kept_back = {text: crc32(text.encode()) % 10 == 0 for texts in classes.values() for text in texts}
    return (
        {label: [text for text in texts if not is_kept_back[text]] for label, texts in classes.items()},
        {label: [text for text in texts if is_kept_back[text]] for label, texts in classes.items()},
    )


def _folder(name: str) -> Classes:
    return {path.stem: read_lines(f"{name}/{path.name}") for path in sorted((DATA / name).glob("*.txt"))}


def _cleaned(texts: Iterable[str]) -> list[str]:
    normalizer = MessageNormalizer([], ENGLISH)
    return [as_read(text, normalizer, ENGLISH) for text in texts]
