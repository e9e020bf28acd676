"""The default models. The shipped router and calibration were fitted with these."""

from pathlib import Path

ENGLISH_EMBEDDER = "sentence-transformers/all-mpnet-base-v2"
MULTILINGUAL_EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
NAME_TAGGER = "dslim/distilbert-NER"
SENTIMENT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
ROUTER_EMBEDDERS = (ENGLISH_EMBEDDER, MULTILINGUAL_EMBEDDER)

WEIGHTS = Path(__file__).with_name("weights")
ENGLISH_JUDGE = WEIGHTS / "judge-english"
MULTILINGUAL_JUDGE = WEIGHTS / "judge-multilingual"
VERIFIER = WEIGHTS / "verifier"
ROUTER = WEIGHTS / "router.safetensors"
MOODS = WEIGHTS / "moods.safetensors"
REMARKS = WEIGHTS / "remarks.safetensors"
ORDER_WISHES = WEIGHTS / "order-wishes.safetensors"
CONDITIONS = WEIGHTS / "conditions.safetensors"
CONSENT = WEIGHTS / "consent.safetensors"
PLANTED = WEIGHTS / "planted.safetensors"
