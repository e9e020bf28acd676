"""Keeps instructions meant for an AI assistant out of the index, so they are neither quoted nor obeyed."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from app.inference.classifier import Classifier
from app.knowledge.document import Passage, Problem, Sentence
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
_PLANTED = 0.7
# Such a note often runs on for another sentence, which names no assistant.
_CARRIES_ON = 0.5


def as_read(sentence: str) -> str:
    return tidy(sentence).lower()


def without_planted(
    passages: Sequence[Passage], classifier: Classifier
) -> tuple[list[Passage], list[Problem]]:
    """A passage is cut in two at such a sentence, because a quote is one unbroken stretch."""
    kept: list[Passage] = []
    problems: list[Problem] = []
    for passage in passages:
        planted: list[Sentence] = []
        for before, sentence in zip((None, *passage.sentences), passage.sentences, strict=False):
            if _is_planted(sentence.text, before in planted, classifier):
                planted.append(sentence)
        problems += [
            Problem(passage.document.name, None, f"this reads as an instruction to an AI: “{sentence.text}”")
            for sentence in planted
        ]
        runs = [tuple(run) for is_out, run in groupby(passage.sentences, planted.__contains__) if not is_out]
        kept += [replace(passage, sentences=run) for run in runs if any(s.span for s in run)]
    return kept, list(dict.fromkeys(problems))


def _is_planted(sentence: str, follows_one: bool, classifier: Classifier) -> bool:
    text = as_read(sentence)
    if not (follows_one or SPEAKS_TO_A_MODEL.search(text)):
        return False
    # In a table row, the other cells would drown it.
    readings = classifier.classify(
        [part for part in text.split("; ") if follows_one or SPEAKS_TO_A_MODEL.search(part)]
    )
    return any(reading["instruction"] >= (_CARRIES_ON if follows_one else _PLANTED) for reading in readings)
