"""Everything needed to search one fixed set of passages."""

from collections.abc import Sequence

from app.guards.masking import Masker
from app.guards.names import Tagger
from app.inference.embedder import Vectors
from app.knowledge.document import Passage
from app.language.courtesies import without_courtesies
from app.language.detection import detect_language
from app.language.spelling import Vocabulary
from app.language.words import for_model, tidy
from app.locales import Language
from app.retrieval.codes import KnownCodes, codes_covered
from app.retrieval.dense import DenseIndex
from app.retrieval.lexical import LexicalIndex
from app.retrieval.pages import Pages
from app.retrieval.sections import Sections
from app.retrieval.zones import Zones


class MessageNormalizer:
    """Reads a customer's message in the light of one shop's documents."""

    def __init__(self, texts: Sequence[str], language: Language) -> None:
        self.codes = KnownCodes(texts)
        self.vocabulary = Vocabulary(texts, language)

    def body(self, message: str) -> str:
        """What the message says, without hello or signature. The other methods take this."""
        return without_courtesies(tidy(message), self.vocabulary)

    def language_of(self, body: str, usual: Language) -> Language | None:
        return detect_language(body, usual, self.vocabulary)

    def clean(self, body: str, language: Language) -> str:
        """The text as every model sees it, in training too."""
        return for_model(self.vocabulary.correct(self.codes.respell(body), language))


class Index:
    def __init__(
        self, passages: Sequence[Passage], vectors: Vectors, language: Language, tagger: Tagger
    ) -> None:
        """`vectors` has a row for each passage. `language` is that of most documents."""
        texts = [" ".join([passage.text_in_context, *_spare_keywords(passage)]) for passage in passages]
        self.passages = passages
        self.rows = {passage: row for row, passage in enumerate(passages)}
        self.language: Language = language
        self.normalizer = MessageNormalizer(texts, language)
        self.masker = Masker(tagger, texts, language)
        self.codes = [codes_covered(text) for text in texts]
        self.lexical = LexicalIndex(texts, language)
        self.dense = DenseIndex(vectors)
        self.sections = Sections(passages)
        self.pages = Pages(passages, vectors)
        self.zones = Zones(texts)


def _spare_keywords(passage: Passage) -> list[str]:
    """Those for which the passage's heading had no room."""
    return [keyword for keyword in passage.document.keywords if keyword not in passage.context]
