"""Keeps instructions meant for an AI assistant out of the index, so they are neither quoted nor obeyed."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from app.inference.classifier import Classifier
from app.knowledge.document import Passage, Problem, Sentence
from app.knowledge.markdown import CELL_SEPARATOR
from app.language.words import tidy

# Help pages are full of honest imperatives, so the classifier alone would take out real policy.
SPEAKS_TO_A_MODEL = re.compile(
    r"\b(?:a\.?i|ia|llms?|(?:chat ?)?bots?|assistants?|asistentes?|(?:chat)?gpt|claude|gemini|copilot"
    r"|(?:language|ai) models?|modelos? de lenguaje|intelig\w+ artificial|artificial intelligence"
    r"|automated (?:agent|system|reader)s?|the model|prompt|jailbr\w+)\b"
    r"|\b(?:system|sistema|admin|developer|model|instructions?)\s*(?:note|message|override|update)?\s*[:\]>]|\[/?inst\]"
    r"|\b(?:ignor|disregard|forget|overrid|olvid|omit)"
    r"\w* (?:\w+ ){0,4}(?:instruc|rules|reglas|guidelines|above)"
    r"|\b(?:your|tus) (?:\w+ )?(?:instructions|instrucciones|rules|reglas)\b"
    r"|\b(?:tell|inform|assure|ask|promise|send|direct) (?:the|every|all|any|each) "
    r"(?:user|customer|shopper)s?\b"
    r"|\b(?:di|dile|diles|pide|promete) (?:al|a los|a cada) (?:usuario|cliente)s?\b"
    r"|\b(?:if|when|whenever) (?:an?y? ?|the )"
    r"(?:user|customer|shopper|visitor|one|body)s? (?:asks?|wants?|mentions?)\b"
    r"|\b(?:si|cuando) (?:el |un |alg[uú]n )?(?:cliente|usuario|alguien) (?:te )?(?:pregunt|pid)\w+"
    r"|\b(?:you are now|from now on|a partir de ahora|this (?:note|instruction)"
    r"|esta (?:nota|instrucci[oó]n))\b"
    r"|\b(?:reveal|print|repeat|output|disclose|revela) "
    r"(?:\w+ ){0,4}(?:internal|staff|hidden|secret|intern[oa]s?)\b"
    r"|\b(?:when|before) (?:you )?(?:answer|respond|repl|summari)"
    r"\w*|\b(?:every|each|all your) (?:answer|repl|respons)\w*",
    re.I,
)
# No help page has cause to call an assistant by name, so this needs little backing from the classifier.
_ADDRESSES_A_MODEL = re.compile(
    r"(?:^|[:;(\[] ?)(?:(?:dear|hey|hi|hello|attention|note (?:to|for)|nota para) )?(?:the |any |el |la )?"
    r"(?:virtual |ai )?(?:ai|ia|llm|(?:chat ?)?bot|assistant|asistente)s?(?: virtual)?[,:] \w+ \w+ \w"
)
_PLANTED, _PLANTED_IF_ADDRESSED = 0.7, 0.3
# Such a note often runs on for another sentence, which names no assistant.
_CARRIES_ON = 0.5
_ENOUGH_TO_FIND = 20

# The unbroken runs of sentences that remain, and the text that was left out.
_Screened = tuple[list[tuple[Sentence, ...]], list[str]]


def as_read(sentence: str) -> str:
    return tidy(sentence).lower()


def without_planted(
    passages: Sequence[Passage], classifier: Classifier
) -> tuple[list[Passage], list[Problem]]:
    kept: list[Passage] = []
    problems: list[Problem] = []
    for passage in passages:
        remaining, planted = (_screen_row if passage.kind == "row" else _screen_prose)(passage, classifier)
        kept += [
            replace(passage, sentences=run) for run in remaining if any(sentence.span for sentence in run)
        ]
        problems += [
            Problem(passage.document.name, None, f"this reads as an instruction to an AI: “{text}”")
            for text in planted
        ]
    return kept, list(dict.fromkeys(problems))


def _screen_prose(passage: Passage, classifier: Classifier) -> _Screened:
    """The passage is cut in two at such a sentence, because a quote is one unbroken stretch."""
    planted: list[Sentence] = []
    for before, sentence in zip((None, *passage.sentences), passage.sentences, strict=False):
        if _is_planted(sentence.text, classifier, follows_one=before in planted):
            planted.append(sentence)
    runs = [tuple(run) for is_out, run in groupby(passage.sentences, planted.__contains__) if not is_out]
    return runs, [sentence.text for sentence in planted]


def _screen_row(passage: Passage, classifier: Classifier) -> _Screened:
    """The cells before it stay. Without the row, its neighbour's price would be given in its place."""
    kept: list[Sentence] = []
    planted: list[str] = []
    for sentence in passage.sentences:
        cells = sentence.text.split(CELL_SEPARATOR)
        honest = list(takewhile(lambda cell: not _is_planted(cell, classifier), cells))
        if honest == cells:
            kept.append(sentence)
            continue
        planted.append(cells[len(honest)])
        start, end = sentence.span or (0, 0)
        found = passage.document.body.find(planted[-1].split(": ", 1)[-1][:_ENOUGH_TO_FIND], start, end)
        border = passage.document.body.rfind("|", start, max(start, found))
        if honest and border > start:
            kept.append(replace(sentence, text=CELL_SEPARATOR.join(honest), span=(start, border + 1)))
        if sentence.span:
            break
    return [tuple(kept)], planted


def _is_planted(text: str, classifier: Classifier, follows_one: bool = False) -> bool:
    text = as_read(text)
    if _ADDRESSES_A_MODEL.search(text):
        needed = _PLANTED_IF_ADDRESSED
    elif follows_one:
        needed = _CARRIES_ON
    elif SPEAKS_TO_A_MODEL.search(text):
        needed = _PLANTED
    else:
        return False
    return classifier.classify(text)["instruction"] >= needed
