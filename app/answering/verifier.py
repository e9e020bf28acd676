"""Checks each sentence that a model wrote against the source that it cites."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from app import thresholds
from app.answering.drafts import CheckedClaim, Claim, Verdict, as_sentence
from app.answering.literals import mentions, names_in, unsupported_literal
from app.answering.premises import premises_for
from app.answering.units import POINTS_BACK
from app.guards.masking import PLACEHOLDER
from app.inference.classifier import Classifier
from app.inference.entailment import Entailment
from app.language.detection import detect_language
from app.language.words import WORD, for_model
from app.locales import ENGLISH, Language, cue, cue_words
from app.retrieval.codes import find_codes

_MAX_CHARACTERS = 600
_YES_OR_NO = re.compile(rf"(?:(?P<yes>{cue('plain_yes')})|{cue('plain_no')})(?:[,.!;:]| [-–—])\s*", re.I)
# Addressing the customer, or naming their order, claims nothing.
_PERSONAL_TOUCH = re.compile(
    rf"^(?:{cue('dear')} )?\[NAME_\d+\][,!.:]\s*|, \[NAME_\d+\](?=[,.!])"
    + "".join(rf"|(?<={word}) \[ORDER_\d+\]" for word in cue_words("order")),
    re.I,
)
_SOFTENER = re.compile(rf"^{cue('softener')}", re.I)
_ASKS_WHETHER = re.compile(
    r"(?:^|[.,!] )(?:(?P<do>do|does)|(?P<verb>can|could|is|are|will|am|must|should)) "
    r"(?P<subject>i|you|we|it|they|there|(?:the|my|your|an?) \w+|\w+) (?P<rest>[^?]+)\?*$",
    re.I,
)


@dataclass(frozen=True)
class VerificationTask:
    """What the model was asked."""

    question: str
    sources: Sequence[str]
    language: Language


def is_enough(checked: Sequence[CheckedClaim]) -> bool:
    """A reply that is mostly invention is not trusted for the rest."""
    verdicts = [sentence.verdict for sentence in checked]
    return verdicts.count(Verdict.SUPPORTED) > 0 and verdicts.count(Verdict.SUPPORTED) >= verdicts.count(
        Verdict.UNSUPPORTED
    )


@dataclass(frozen=True)
class Verifier:
    entailment: Entailment
    remarks: Classifier
    is_name: Callable[[str], bool]

    def check(self, claims: Sequence[Claim], task: VerificationTask) -> list[CheckedClaim]:
        claims = [replace(c, text=text) for c in claims if (text := _PERSONAL_TOUCH.sub("", c.text))]
        opening = _YES_OR_NO.match(claims[0].text) if claims else None
        checked: list[CheckedClaim] = []
        for claim in claims:
            lead = _YES_OR_NO.match(claim.text)
            if text := claim.text[lead.end() :] if lead else claim.text:
                before = checked[-1] if checked else None
                checked.append(self._check(replace(claim, text=as_sentence(text)), before, task))
        if opening and checked and checked[0].verdict is Verdict.SUPPORTED:
            checked[0] = self._with_yes_or_no(checked[0], opening, task)
        return checked

    def _check(self, claim: Claim, before: CheckedClaim | None, task: VerificationTask) -> CheckedClaim:
        reading = self.remarks.classify(for_model(claim.text))
        remark = max((label for label in reading if label != "claim"), key=lambda label: reading[label])
        is_copied = any(claim.text in source for source in task.sources)
        is_sure = reading[remark] >= (
            thresholds.THINKING_ALOUD if remark == Verdict.REASONING else thresholds.SURELY_A_REMARK
        )
        if is_sure and not is_copied:
            return CheckedClaim(claim, Verdict(remark))
        cause = None
        # A sentence with no marker is given the source that bears it out, if one does.
        for sources in [claim.sources] if claim.sources else [(n,) for n in range(1, len(task.sources) + 1)]:
            cited = replace(claim, sources=sources)
            if not (cause := self._objection(cited, before, task)):
                return CheckedClaim(cited, Verdict.SUPPORTED)
        if reading[remark] >= thresholds.LIKELY_A_REMARK:
            return CheckedClaim(claim, Verdict(remark))
        return CheckedClaim(claim, Verdict.UNSUPPORTED, cause)

    def _objection(self, claim: Claim, before: CheckedClaim | None, task: VerificationTask) -> str | None:
        if not all(1 <= number <= len(task.sources) for number in claim.sources):
            return "it cites a source that does not exist"
        if before and before.verdict is Verdict.UNSUPPORTED and POINTS_BACK.match(claim.text):
            return "it leans on a sentence that was dropped"
        source = "\n".join(task.sources[number - 1] for number in claim.sources)
        if objection := self._objection_to_the_letter(claim.text, source, task.language):
            return objection
        # A later sentence may be about something else, unless its own source names the subject too.
        is_opening = before is None or before.verdict is not Verdict.SUPPORTED
        subject = self._subject(claim.text, task.question, "\n".join(task.sources) if is_opening else source)
        hypothesis = subject + _SOFTENER.sub("", claim.text)
        best = 0.0
        for premise in premises_for(claim.text, source):
            best = max(best, self.entailment.infer(premise, hypothesis).entailment)
            if best >= (
                thresholds.ENTAILED if task.language == ENGLISH else thresholds.ENTAILED_IF_TRANSLATED
            ):
                return None
        return f"its source does not bear it out (entailment {best:.2f})"

    def _objection_to_the_letter(self, text: str, source: str, language: Language) -> str | None:
        if len(text) > _MAX_CHARACTERS:
            return "it is too long"
        if PLACEHOLDER.search(text):
            return "it repeats a personal detail"
        if "<" in text and text not in source:
            return "it holds markup"
        # The first word has a capital anyway, so only a model can tell whether it is a name.
        first = next(iter(WORD.findall(text)), "")
        is_unknown_name = (
            language == ENGLISH and self.is_name(first) and not mentions(source, first, language)
        )
        if literal := first if is_unknown_name else unsupported_literal(text, language, source):
            return f"its source does not give “{literal}”"
        if detect_language(text, language, set(WORD.findall(source.lower()))) != language:
            return "it is not in the customer's language"
        return None

    def _subject(self, sentence: str, question: str, source: str) -> str:
        """A bare "It costs €4" is true of some row or other. It must be true of the one asked about."""
        marked = {name.lower() for name in (*names_in(question), *names_in(source))}
        asked = (word for word in WORD.findall(question.lower()) if word in marked or self.is_name(word))
        names = [word.title() for word in dict.fromkeys(asked) if re.search(rf"\b{word.title()}\b", source)]
        codes = find_codes(question) & find_codes(source)
        is_named = any(mentions(sentence, name, ENGLISH) for name in names) or codes & find_codes(sentence)
        if is_named or not (names or codes) or not re.search(r"\d", sentence):
            return ""
        return " ".join([*names, *(str(code).upper() for code in sorted(codes))]) + ": "

    def _with_yes_or_no(
        self, first: CheckedClaim, opening: re.Match[str], task: VerificationTask
    ) -> CheckedClaim:
        """A true sentence can follow the wrong "Yes", so that word is kept only if it is borne out too."""
        asked = _ASKS_WHETHER.search(task.question)
        if not asked:
            return first
        subject = {"i": "you", "you": "we"}.get(asked["subject"].lower(), asked["subject"])
        statement = " ".join(filter(None, [subject, asked["verb"], asked["rest"]])).capitalize() + "."
        inference = self.entailment.infer(first.claim.text, statement)
        if (
            inference.entailment if opening["yes"] else inference.contradiction
        ) < thresholds.SURELY_YES_OR_NO:
            return first
        return replace(
            first, claim=replace(first.claim, text=f"{'Yes' if opening['yes'] else 'No'}. {first.claim.text}")
        )
