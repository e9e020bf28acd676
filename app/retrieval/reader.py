"""Reads a customer's message in the light of one shop's documents."""

from collections.abc import Sequence

from app.language.courtesies import without_courtesies
from app.language.detection import Language, detect_language
from app.language.spelling import Vocabulary
from app.language.words import for_model, tidy
from app.retrieval.codes import CodeBook


class Reader:
    def __init__(self, texts: Sequence[str], language: Language) -> None:
        self.codes = CodeBook(texts)
        self.vocabulary = Vocabulary(texts, language)

    def body(self, message: str) -> str:
        """What the message says, without hello or signature. The other methods take this."""
        return without_courtesies(tidy(message), self.vocabulary)

    def language_of(self, body: str, usual: Language) -> Language | None:
        return detect_language(body, usual, self.vocabulary)

    def clean(self, body: str, language: Language) -> str:
        """The text as every model sees it, in training too."""
        return for_model(self.vocabulary.correct(self.codes.respell(body), language))
