"""The local checks on each sentence that a model wrote, against the text that it quotes."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from app import thresholds
from app.answering.literals import invented_literal, mentions, names_in, unquoted_literal
from app.answering.model_reply import WrittenSentence
from app.answering.quotes import Quote, QuoteFinder, cited_text
from app.guards.masking import PLACEHOLDER
from app.inference.catalogue import VERIFIER_LANGUAGES
from app.inference.entailment import Entailment
from app.knowledge.document import Passage
from app.language.detection import detect_language
from app.language.words import WORD, tidy
from app.locales import ENGLISH, Language, cue
from app.retrieval.codes import find_codes

_MAX_CHARACTERS = 700
# An entailment model learns from short premises, and loses its way in long ones.
_MAX_PREMISE_WORDS = 200
LIST_MARKER = re.compile(r"^(?:-|\d{1,2}\.) ")
_OTHER_MARKUP = re.compile(r"\*\*|__|`|^#+ | ?\[\d{1,2}\]")
_YES_OR_NO = re.compile(rf"(?:{cue('plain_yes')}|{cue('plain_no')})(?:[,.!;:]| [-–—])\s*", re.I)
_SOFTENER = re.compile(rf"^{cue('softener')}", re.I)


class Verdict(Enum):
    SUPPORTED = auto()
    # Only a language model that leads can still pass it.
    DOUBTFUL = auto()
    UNSUPPORTED = auto()


@dataclass(frozen=True)
class CheckedSentence:
    text: str
    quotes: tuple[Quote, ...] = ()
    verdict: Verdict = Verdict.DOUBTFUL
    cause: str | None = None

    def judged(self, verdict: Verdict, cause: str | None = None) -> "CheckedSentence":
        return replace(self, verdict=verdict, cause=cause)


@dataclass(frozen=True)
class VerificationTask:
    # The customer's messages, masked, with the one to answer last.
    messages: Sequence[str]
    finder: QuoteFinder
    # None for one that has no locale.
    language: Language | None
    # The documents' names for the places that were asked about.
    places: Sequence[str] = ()
    # For each question, the passage that the local judge would have quoted.
    judges_choice: Sequence[Passage] = ()


def plain(text: str) -> str:
    return _OTHER_MARKUP.sub("", re.sub(r"^[*•] ", "- ", tidy(text))).strip()


def without_yes_or_no(text: str) -> str:
    """A true sentence can follow the wrong "Yes", and entailment does not see that word."""
    rest = text[opening.end() :] if (opening := _YES_OR_NO.match(text)) else ""
    return rest[0].upper() + rest[1:] if rest else text


@dataclass(frozen=True)
class Verifier:
    entailment: Entailment
    is_name: Callable[[str], bool]

    def check(self, sentences: Sequence[WrittenSentence], task: VerificationTask) -> list[CheckedSentence]:
        found = [_with_quotes(sentence, task.finder) for sentence in sentences if plain(sentence.text)]
        cited = _with_links([quote for sentence in found for quote in sentence.quotes])
        checked: list[CheckedSentence] = []
        for sentence in found:
            # A sum may go on from one that has been shown.
            shown = [one.text for one in checked if not one.cause]
            checked.append(_to_the_letter(sentence, cited, [*task.messages, *shown], task.language))
        # One doubt sends the whole reply to be reviewed, so the rest need not be read.
        for position, sentence in enumerate(checked):
            if sentence.cause:
                break
            if doubt := self._doubt(sentence, task, is_first=not position):
                checked[position] = sentence.judged(Verdict.DOUBTFUL, doubt)
                break
            checked[position] = sentence.judged(Verdict.SUPPORTED)
        return checked

    def check_remark(self, text: str, task: VerificationTask) -> CheckedSentence:
        """Of words that should state no fact. A question may name the products or plans to choose from."""
        sent = cited_text([Quote(source, source.sentences) for source in task.finder.sources])
        return _to_the_letter(CheckedSentence(plain(text)), sent, task.messages, task.language)

    def _doubt(self, sentence: CheckedSentence, task: VerificationTask, is_first: bool) -> str | None:
        text, cited = without_yes_or_no(LIST_MARKER.sub("", sentence.text)), cited_text(sentence.quotes)
        written_in = {quote.source.passage.language for quote in sentence.quotes}
        if (language := task.language) not in VERIFIER_LANGUAGES or not written_in <= {ENGLISH, language}:
            return "it cannot be checked in this language"
        if detect_language(text, language, set(WORD.findall(cited.lower()))) != language:
            return "it is not in the customer's language"
        # The first word has a capital anyway, so only a model can tell whether it is a name.
        first = next(iter(WORD.findall(text)), "")
        is_unknown_name = language == ENGLISH and self.is_name(first) and not mentions(cited, first, language)
        literal = first if is_unknown_name else unquoted_literal(text, language, _with_links(sentence.quotes))
        if literal:
            return f"its quotes do not give “{literal}”"
        # A bare "It costs €4" is true of some row or other. It must be true of the one asked about.
        if is_first and re.search(r"\d", text) and not self._is_about_what_was_asked(f"{text} {cited}", task):
            return "it may be about another place or product"
        if len(cited.split()) > _MAX_PREMISE_WORDS:
            return "its quotes are too long to check"
        entailment = self.entailment.infer(cited, _SOFTENER.sub("", text)).entailment
        needed = thresholds.ENTAILED if language == ENGLISH else thresholds.ENTAILED_IF_TRANSLATED
        return None if entailment >= needed else "its quotes do not plainly bear it out"

    def _is_about_what_was_asked(self, text: str, task: VerificationTask) -> bool:
        """Whether it has one of the question's places, or else one of its names or codes from the pages."""
        question = task.messages[-1]
        sent = " ".join(one.as_passage().text_in_context for one in task.finder.sources)
        marked = {name.lower() for name in names_in(sent)}
        named = (word for word in WORD.findall(question.lower()) if word in marked and self.is_name(word))
        names, codes = [*task.places] or [*named], find_codes(question) & find_codes(sent)
        has_a_name = any(all(mentions(text, word, ENGLISH) for word in name.split()) for name in names)
        return (has_a_name or not names) and (bool(codes & find_codes(text)) or not codes)


def _with_quotes(written: WrittenSentence, finder: QuoteFinder) -> CheckedSentence:
    sentence = CheckedSentence(plain(written.text))
    for quote in filter(str.strip, written.quotes):
        if not (found := finder.find(quote, sentence.text)):
            return sentence.judged(Verdict.UNSUPPORTED, f"no section has the words “{quote[:200]}”")
        sentence = replace(sentence, quotes=(*sentence.quotes, *found))
    return sentence if sentence.quotes else sentence.judged(Verdict.UNSUPPORTED, "it has no quote")


def _to_the_letter(
    sentence: CheckedSentence, cited: str, said: Sequence[str], language: Language | None
) -> CheckedSentence:
    """What no review can excuse."""
    text, cause = LIST_MARKER.sub("", sentence.text), None
    if sentence.cause:
        return sentence
    if len(text) > _MAX_CHARACTERS:
        cause = "it is too long"
    elif PLACEHOLDER.search(text):
        cause = "it repeats a personal detail"
    elif any(tag not in cited for tag in re.findall(r"<[^\s\d]\S*", text)):
        cause = "it holds markup"
    elif literal := invented_literal(text, language or ENGLISH, cited, "\n".join(said)):
        cause = f"“{literal}” is neither in its quotes nor a sum whose steps are shown"
    return sentence.judged(Verdict.UNSUPPORTED, cause) if cause else sentence


def _with_links(quotes: Sequence[Quote]) -> str:
    links = (url for quote in quotes for sentence in quote.sentences for _, url in sentence.links)
    return "\n".join([cited_text(quotes), *links])
