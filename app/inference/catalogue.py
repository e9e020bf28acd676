"""The default models. The shipped router and calibration were fitted with these."""

from pathlib import Path

ENGLISH_EMBEDDER = "sentence-transformers/all-mpnet-base-v2"
MULTILINGUAL_EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
ROUTER_EMBEDDERS = (ENGLISH_EMBEDDER, MULTILINGUAL_EMBEDDER)

WEIGHTS = Path(__file__).with_name("weights")
ENGLISH_JUDGE = WEIGHTS / "judge-english"
MULTILINGUAL_JUDGE = WEIGHTS / "judge-multilingual"
ROUTER = WEIGHTS / "router.safetensors"
