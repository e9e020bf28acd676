"""Reads the invented businesses. The file format is described in the model card."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from app.knowledge.document import Document, Passage, PassageKind, Sentence
from app.knowledge.markdown import Page
from app.language.sentences import split_sentences
from app.locales import Language

DATA = Path(__file__).with_name("data")
# Kept from the judges and the router, to calibrate them on.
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
_ITEM = re.compile(r"(-|\d+\.) (.+)")

Label = Literal["answers", "near_miss", "broad"]
_LABELS: dict[str, Label] = {"Y": "answers", "N": "near_miss", "B": "broad"}


@dataclass(frozen=True)
class Message:
    text: str
    earlier: str | None
    passage: Passage
    label: Label
    # The sentences that a good reply quotes; empty when they were not marked.
    quoted: frozenset[int] = frozenset()


@dataclass
class Business:
    name: str
    language: Language
    passages: list[Passage] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)


def read_businesses() -> list[Business]:
    businesses = [*map(_read_business, sorted(DATA.glob("businesses/*.txt"))), *_read_seed_shops()]
    spanish = dict(line.split("\t") for line in (DATA / "spanish.tsv").read_text("utf-8").splitlines())
    for business in businesses:
        business.messages += [
            replace(m, text=spanish[m.text]) for m in business.messages if m.text in spanish and not m.earlier
        ]
    return businesses


def _read_business(path: Path) -> Business:
    business = Business(path.stem, "es" if path.stem.startswith("es-") else "en")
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
        if not lines:
            continue
        passage = _passage(document, heading, lines)
        business.passages.append(passage)
        for match in labelled:
            earlier, _, text = match[3].rpartition(">>")
            quoted = frozenset(
                int(n) - 1 for n in re.findall(r"\d+", match[2]) if int(n) <= len(passage.sentences)
            )
            business.messages.append(
                Message(text.strip(), earlier.strip() or None, passage, _LABELS[match[1]], quoted)
            )
    return business


def _read_seed_shops() -> Iterator[Business]:
    rows = [json.loads(line) for line in (DATA / "passages.jsonl").read_text("utf-8").splitlines()]
    for start in range(0, len(rows), _PASSAGES_PER_SEED_SHOP):
        business = Business(f"passages-{start}", "en")
        for row in rows[start : start + _PASSAGES_PER_SEED_SHOP]:
            lines = [
                s
                for line in row["text"].split("\n")
                for s in ([line] if _ITEM.match(line) else split_sentences(line))
            ]
            passage = _passage(Document(row["title"], row["title"], ""), row["heading"], lines)
            business.passages.append(passage)
            business.messages += [Message(text, None, passage, "answers") for text in row["yes"]]
            business.messages += [Message(text, None, passage, "near_miss") for text in row["no"]]
        yield business


def _passage(document: Document, heading: str, lines: list[str]) -> Passage:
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
    return Passage(document, heading or document.title, kind, sentences, context)
