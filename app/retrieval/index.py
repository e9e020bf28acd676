"""Everything needed to search one fixed set of passages."""

from collections.abc import Mapping, Sequence

from app.guards.masking import Masker
from app.guards.names import Tagger
from app.inference.embedder import Vectors
from app.knowledge.document import Passage
from app.language.detection import LANGUAGE_NAMES, Language
from app.retrieval.codes import codes_covered
from app.retrieval.dense import DenseIndex
from app.retrieval.lexical import LexicalIndex
from app.retrieval.reader import Reader


class Index:
    def __init__(
        self, passages: Sequence[Passage], vectors: Mapping[str, Vectors], language: Language, tagger: Tagger
    ) -> None:
        """`vectors` holds a row for each passage, by the name of the embedder."""
        texts = [" ".join([passage.text_in_context, *_spare_keywords(passage)]) for passage in passages]
        self.passages = passages
        self.language: Language = language
        self.reader = Reader(texts, language)
        self.masker = Masker(tagger, texts)
        self.codes = [codes_covered(text) for text in texts]
        self.lexical = LexicalIndex(texts, LANGUAGE_NAMES[language])
        self.dense = {name: DenseIndex(matrix) for name, matrix in vectors.items()}


def _spare_keywords(passage: Passage) -> list[str]:
    """Those for which the passage's heading had no room."""
    return [keyword for keyword in passage.document.keywords if keyword not in passage.context]
