"""Prints what every kind of model makes of some texts, for comparing one CPU with another."""

import json

from app.inference import catalogue
from app.inference.embedder import Embedder
from app.inference.judge import Judge
from app.inference.judge_input import Pair
from app.inference.name_tagger import NameTagger
from app.inference.runtime import Runtime

QUESTION = "how much is a letter to iceland"
SENTENCES = ("Letters to Iceland cost €6, says Ngozi Okafor.", "We reuse old boxes, and paper tape. " * 8)


def scores(embedder, judge, names):
    return [
        *embedder.embed([QUESTION, *SENTENCES])[:, :20].flatten().tolist(),
        judge.judge([Pair(QUESTION, "Post", SENTENCES)])[0].logit,
        *(start for start, _ in names.people(SENTENCES[0])),
    ]


if __name__ == "__main__":
    runtime = Runtime.choose("cpu")
    embedder = Embedder.adapted(catalogue.EMBEDDER_ADAPTER, runtime)
    print(json.dumps(scores(embedder, Judge(runtime), NameTagger(runtime))))
