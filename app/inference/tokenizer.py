"""Text to the token ids of XLM-RoBERTa, whose vocabulary the embedder and the judge share."""

from functools import cache

from sentencepiece import SentencePieceProcessor

from app.inference.catalogue import EMBEDDER, FILES
from app.inference.checkpoint import model_folder
from app.inference.runtime import loading

START, PADDING, END, _UNKNOWN = range(4)


def token_ids(text: str) -> list[int]:
    """The model numbers each piece one higher than SentencePiece does."""
    return [piece + 1 if piece else _UNKNOWN for piece in _pieces().encode(text)]


@cache
def _pieces() -> SentencePieceProcessor:
    """The same tokenizer in `transformers` takes 300 MB, and three seconds to load."""
    (file,) = FILES[EMBEDDER]
    with loading(EMBEDDER):
        return SentencePieceProcessor(str(model_folder(EMBEDDER) / file))
