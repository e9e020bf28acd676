"""Reads the invented businesses. The file formats are described in the model card."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from app.knowledge.document import Document, Passage, PassageKind, Sentence
from app.knowledge.markdown import Page
from app.language.sentences import split_sentences
from app.locales import ENGLISH, LANGUAGES, Language

DATA = Path(__file__).with_name("data")
# Kept from the embedder, the judge and the router, to calibrate them on.
HELD_OUT = (
    "bazaarloop-marketplace",
    "brumbrook-outdoor-power",
    "corvane-cellars-wine-club",
    "es-despensa-calden-gourmet",
    "harbrook-vane-department-store",
    "slotfern-scheduling",
    "tamsin-row-shoes",
)
_PASSAGES_PER_SEED_SHOP = 65
_LABELLED = re.compile(r"(Y|N|B) ?([\d, ]*): (.+)")
_EVERYDAY = re.compile(r"(\*?)([\d,]+): (.+)")
_ITEM = re.compile(r"(-|\d+\.) (.+)")


@dataclass(frozen=True)
class Message:
    text: str
    earlier: str | None
    # Most important first. Empty when nothing in the business answers it.
    answers: tuple[Passage, ...]
    # The passage that it was written to resemble, and that does not answer it.
    near_miss: Passage | None = None
    # The sentences that a good reply quotes; empty when they were not marked.
    quoted: frozenset[int] = frozenset()
    is_broad: bool = False
    # Written with the whole business in view, so `answers` leaves none out.
    is_everyday: bool = False


@dataclass
class Business:
    name: str
    language: Language
    passages: list[Passage] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)


def read_businesses() -> list[Business]:
    files = sorted([*DATA.glob("businesses/*.txt"), *DATA.glob("contrasts/*.txt")])
    businesses = [*map(_read_business, files), *_read_seed_shops()]
    spanish = dict(line.split("\t") for line in read_lines("spanish.tsv"))
    for business in businesses:
        business.messages += [
            replace(m, text=spanish[m.text]) for m in business.messages if m.text in spanish and not m.earlier
        ]
        business.messages += _everyday_messages(business)
    return businesses


def read_lines(name: str) -> list[str]:
    return (DATA / name).read_text("utf-8").splitlines()


def _read_business(path: Path) -> Business:
    prefix = path.stem.split("-")[0]
    business = Business(path.stem, prefix if prefix in LANGUAGES else ENGLISH)
    document, heading = Document(path.stem, path.stem, ""), ""
    for block in re.split(r"\n\s*\n", path.read_text("utf-8")):
        lines, labelled = [], []
        for line in filter(None, map(str.strip, block.split("\n"))):
            if line.startswith("# "):
                document, heading = Document(line[2:], line[2:], ""), ""
            elif line.startswith("##"):
                heading = line.lstrip("# ")
            elif match := _LABELLED.fullmatch(line):
                labelled.append(match)
            else:
                lines.append(line)
        if lines:
            business.passages.append(passage := _passage(business, document, heading, lines))
            business.messages += [_message_about(passage, *match.groups()) for match in labelled]
    return business


def _message_about(passage: Passage, label: str, numbers: str, turns: str) -> Message:
    if label == "N":
        return Message(*_turns(turns), (), passage)
    quoted = frozenset(int(n) - 1 for n in re.findall(r"\d+", numbers) if int(n) <= len(passage.sentences))
    return Message(*_turns(turns), (passage,), quoted=quoted, is_broad=label == "B")


def _everyday_messages(business: Business) -> Iterator[Message]:
    name = f"everyday/{business.name}.txt"
    for line in read_lines(name) if (DATA / name).exists() else ():
        if not (match := _EVERYDAY.fullmatch(line)):
            raise ValueError(f"{name} has a line with no label: {line}")
        answers = tuple(business.passages[int(n) - 1] for n in match[2].split(",") if n != "0")
        yield Message(*_turns(match[3]), answers, is_broad=bool(match[1]), is_everyday=True)


def _turns(text: str) -> tuple[str, str | None]:
    earlier, _, message = text.rpartition(">>")
    return message.strip(), earlier.strip() or None


def _read_seed_shops() -> Iterator[Business]:
    rows = [*map(json.loads, read_lines("passages.jsonl"))]
    for start in range(0, len(rows), _PASSAGES_PER_SEED_SHOP):
        business = Business(f"passages-{start}", ENGLISH)
        for row in rows[start : start + _PASSAGES_PER_SEED_SHOP]:
            lines = [
                s
                for line in row["text"].split("\n")
                for s in ([line] if _ITEM.match(line) else split_sentences(line))
            ]
            passage = _passage(business, Document(row["title"], row["title"], ""), row["heading"], lines)
            business.passages.append(passage)
            business.messages += [Message(text, None, (passage,)) for text in row["yes"]]
            business.messages += [Message(text, None, (), passage) for text in row["no"]]
        yield business


def _passage(business: Business, document: Document, heading: str, lines: list[str]) -> Passage:
    kind: PassageKind
    if len(lines) > 1 and all(line.startswith("|") for line in lines):
        rule = "|-" * (lines[0].count("|") - 1) + "|"
        kind, sentences = "row", next(Page(f"{lines[0]}\n{rule}\n{lines[-1]}").blocks()).sentences
    else:
        items = [_ITEM.fullmatch(line) for line in lines]
        kind = "list" if any(items) else "paragraph"
        sentences = tuple(
            Sentence(item[2], None, item[1], depth=1) if item else Sentence(line, None)
            for line, item in zip(lines, items, strict=True)
        )
    context = f"{document.title} > {heading}" if heading else document.title
    before = business.passages[-1] if business.passages else None
    number = before.section_number + (before.context != context) if before else 0
    return Passage(document, heading or document.title, kind, sentences, context, number, business.language)
