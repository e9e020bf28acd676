"""Sentence boundaries, for documents and messages alike."""

import re

import sentencex

# Hard-wrapped prose breaks anywhere, so a line break ends a sentence only after punctuation.
_LINE_THAT_STANDS_ALONE = re.compile(r"(?<=[.!?:])[ \t]*\n")


def split_sentences(text: str) -> list[str]:
    lines = (" ".join(line.split()) for line in _LINE_THAT_STANDS_ALONE.split(text))
    return [
        sentence.strip() for line in lines for sentence in sentencex.segment("en", line) if sentence.strip()
    ]
