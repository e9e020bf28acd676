"""The default models, and the weights that were fitted to them."""

from pathlib import Path

EMBEDDER = "ibm-granite/granite-embedding-107m-multilingual"
JUDGE_BASE = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
VERIFIER_BASE = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
# Those that the verifier was trained to read. In any other, the documents are quoted.
VERIFIER_LANGUAGES = ("en", "es")
NAME_TAGGER = "dslim/distilbert-NER"
SENTIMENT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
# A publisher's later upload must not change the replies, or part an adapter from its base.
REVISIONS = {
    EMBEDDER: "d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
    JUDGE_BASE: "1427fd652930e4ba29e8149678df786c240d8825",
    VERIFIER_BASE: "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    NAME_TAGGER: "dfa2838a127384aabb82ed7719e16dab84c42a2a",
    SENTIMENT: "714eb0fa89d2f80546fda750413ed43d93601a13",
}
# What each needs beside its weights and their description.
FILES = {
    EMBEDDER: ("sentencepiece.bpe.model",),
    JUDGE_BASE: (),
    VERIFIER_BASE: ("tokenizer.json", "tokenizer_config.json"),
    NAME_TAGGER: ("tokenizer.json", "tokenizer_config.json"),
    SENTIMENT: ("vocab.txt", "tokenizer_config.json"),
}

WEIGHTS = Path(__file__).with_name("weights")
EMBEDDER_ADAPTER = WEIGHTS / "embedder"
MESSAGE_ENCODER = WEIGHTS / "message-encoder"
JUDGE = WEIGHTS / "judge"
MATCHER = WEIGHTS / "matcher"
VERIFIER = WEIGHTS / "verifier"


def classifier_file(name: str) -> Path:
    return WEIGHTS / f"{name}.safetensors"
