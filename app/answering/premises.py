"""The part of a long source that bears on a sentence."""

import re

from wordfreq import zipf_frequency

from app.language.sentences import split_sentences
from app.locales import ENGLISH

# An entailment model learns from short premises, and loses its way in long ones.
_MAX_WORDS = 130
_STEM = 5
_HEADING = re.compile(r"[^\n]{1,200}?: ")
_COMMONEST = 8.0


def premises_for(claim: str, source: str) -> list[str]:
    """As much of the source as the model reads well; then, for a second look, what is nearest the claim."""
    heading = _HEADING.match(source)
    opening = heading[0] if heading else ""
    nearest = opening + _covering(claim, source.removeprefix(opening), len(claim.split()) + 1)
    return list(dict.fromkeys([_covering(claim, source, _MAX_WORDS), nearest]))


def _covering(claim: str, source: str, room: int) -> str:
    """The sentences that cover most of the claim, in their order."""
    if len(source.split()) <= room:
        return source
    sentences = split_sentences(source)
    stems = [{word[:_STEM] for word in _words(sentence)} for sentence in sentences]
    weights = {word[:_STEM]: _COMMONEST - zipf_frequency(word, ENGLISH) for word in _words(claim)}
    chosen: list[int] = []
    while room > 0 and len(chosen) < len(sentences):
        others = (n for n in range(len(sentences)) if n not in chosen)
        best = max(others, key=lambda n: sum(weights.get(stem, 0) for stem in stems[n]))
        chosen.append(best)
        room -= len(sentences[best].split())
        weights = {stem: weight / 3 if stem in stems[best] else weight for stem, weight in weights.items()}
    return " ".join(sentences[n] for n in sorted(chosen))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())
