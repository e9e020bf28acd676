"""The default models. The shipped router and calibration were fitted with these."""

from pathlib import Path

ENGLISH_EMBEDDER = "sentence-transformers/all-mpnet-base-v2"
MULTILINGUAL_EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
NAME_TAGGER = "dslim/distilbert-NER"
SENTIMENT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
# A publisher's later upload must not change the replies, or part an adapter from its base.
REVISIONS = {
    ENGLISH_EMBEDDER: "e8c3b32edf5434bc2275fc9bab85f82640a19130",
    MULTILINGUAL_EMBEDDER: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    RERANKER: "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    NAME_TAGGER: "dfa2838a127384aabb82ed7719e16dab84c42a2a",
    SENTIMENT: "714eb0fa89d2f80546fda750413ed43d93601a13",
    "cross-encoder/nli-deberta-v3-xsmall": "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1": "1427fd652930e4ba29e8149678df786c240d8825",
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli": "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
}
ROUTER_EMBEDDERS = (ENGLISH_EMBEDDER, MULTILINGUAL_EMBEDDER)

WEIGHTS = Path(__file__).with_name("weights")
ENGLISH_JUDGE = WEIGHTS / "judge-english"
MULTILINGUAL_JUDGE = WEIGHTS / "judge-multilingual"
VERIFIER = WEIGHTS / "verifier"
ROUTER = WEIGHTS / "router.safetensors"
MOODS = WEIGHTS / "moods.safetensors"
REMARKS = WEIGHTS / "remarks.safetensors"
ORDER_INTENTS = WEIGHTS / "order-intents.safetensors"
CONDITIONS = WEIGHTS / "conditions.safetensors"
CONSENT = WEIGHTS / "consent.safetensors"
INJECTION = WEIGHTS / "injection.safetensors"
