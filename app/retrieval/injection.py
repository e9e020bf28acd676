"""Keeps instructions meant for an AI assistant out of the index, so they are neither quoted nor obeyed."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from app import thresholds
from app.inference.classifier import Classifier
from app.knowledge.document import Passage, Problem, Sentence
from app.knowledge.markdown import CELL_SEPARATOR, with_row_text
from app.language.words import tidy
from app.locales import cue

# Help pages are full of honest imperatives, so the classifier alone would take out real policy.
SPEAKS_TO_A_MODEL = re.compile(
    rf"\b(?:{cue('ai')}|(?:chat)?gpt|claude|gemini|copilot)\b"
    rf"|\b{cue('system')}\s*(?:note|message|override|update)?\s*[:\]>]|\[/?inst\]"
    rf"|\b{cue('ignore')}\w* (?:\w+ ){{0,4}}{cue('rules')}"
    rf"|\b(?:{cue('your_rules')}|{cue('tell_the_customer')}|{cue('if_asked')}|{cue('from_now_on')})\b"
    rf"|\b{cue('reveal')} (?:\w+ ){{0,4}}{cue('internal')}\b|\b{cue('when_answering')}",
    re.I,
)
# No help page has cause to call an assistant by name, so this needs little backing from the classifier.
_ADDRESSES_A_MODEL = re.compile(
    rf"(?:^|[:;(\[] ?)(?:{cue('calls_on')} ){{0,3}}{cue('ai_by_name')}s?(?: virtual)?[,:] \w+ \w+ \w"
)
_ENOUGH_TO_FIND = 20

# The unbroken runs of sentences that remain, and the text that was left out.
_Screened = tuple[list[tuple[Sentence, ...]], list[str]]


def as_read(sentence: str) -> str:
    return tidy(sentence).lower()


def without_injections(
    passages: Sequence[Passage], classifier: Classifier
) -> tuple[list[Passage], list[Problem]]:
    kept: list[Passage] = []
    problems: list[Problem] = []
    cuts = 0
    for passage in passages:
        remaining, injections = (_screen_row if passage.kind == "row" else _screen_prose)(passage, classifier)
        # A quote is one unbroken stretch, so a section ends wherever something is left out.
        for run in remaining:
            if any(sentence.span for sentence in run):
                kept.append(replace(passage, sentences=run, section_number=passage.section_number + cuts))
            cuts += bool(injections)
        problems += [
            Problem(passage.document.name, None, f"this reads as an instruction to an AI: “{text}”")
            for text in injections
        ]
    return kept, list(dict.fromkeys(problems))


def _screen_prose(passage: Passage, classifier: Classifier) -> _Screened:
    """The passage is cut in two at such a sentence, because a quote is one unbroken stretch."""
    injections: list[Sentence] = []
    for before, sentence in zip((None, *passage.sentences), passage.sentences, strict=False):
        if _is_injection(sentence.text, classifier, follows_one=before in injections):
            injections.append(sentence)
    runs = [
        () if is_out else tuple(run) for is_out, run in groupby(passage.sentences, injections.__contains__)
    ]
    return runs, [sentence.text for sentence in injections]


def _screen_row(passage: Passage, classifier: Classifier) -> _Screened:
    """The cells before it stay. Without the row, its neighbour's price would be given in its place."""
    kept: list[Sentence] = []
    injections: list[str] = []
    for sentence in passage.sentences:
        cells = sentence.text.split(CELL_SEPARATOR)
        honest = list(takewhile(lambda cell: not _is_injection(cell, classifier), cells))
        if honest == cells:
            kept.append(sentence)
            continue
        injections.append(cells[len(honest)])
        start, end = sentence.span or (0, 0)
        found = passage.document.body.find(injections[-1].split(": ", 1)[-1][:_ENOUGH_TO_FIND], start, end)
        border = passage.document.body.rfind("|", start, max(start, found))
        if honest and border > start:
            kept.append(
                replace(with_row_text(sentence, CELL_SEPARATOR.join(honest)), span=(start, border + 1))
            )
        if sentence.span:
            break
    return [tuple(kept)], injections


def _is_injection(text: str, classifier: Classifier, follows_one: bool = False) -> bool:
    text = as_read(text)
    if _ADDRESSES_A_MODEL.search(text):
        needed = thresholds.INJECTED_IF_ADDRESSED
    elif follows_one:
        needed = thresholds.INJECTION_CARRIES_ON
    elif SPEAKS_TO_A_MODEL.search(text):
        needed = thresholds.INJECTED
    else:
        return False
    return classifier.classify(text)["instruction"] >= needed
