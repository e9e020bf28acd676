"""Fine-tunes the embedder to find passages, and from it the encoder that the classifiers read."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import torch
from peft import set_peft_model_state_dict
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize, pad
from transformers import AutoModel, AutoTokenizer

from app.inference import catalogue
from app.inference.adapter import WEIGHTS
from app.inference.judge_input import in_conversation
from app.knowledge.document import Passage
from training.corpus import Business, Message
from training.labelled import Classes
from training.lora import Trainer, batches_by_length, mixed_precision, save_adapter, with_adapter
from training.questions import is_how_to, is_wrong

_RANK = 32
_PASSES = 3
_LEARNING_RATE = 5e-4
_PASSAGES_PER_BATCH, _MESSAGES_PER_BATCH = 24, 56
_SCALE = 25.0
# Moved only part of the way from the stock model, it does better on pages unlike those that it learnt from.
_STRENGTH = 0.75
# A message that nothing answers should be less like every passage than this.
_UNCOVERED_SIMILARITY = 0.55
_CLASSIFYING_WEIGHT = 0.5
# Long texts differ much in length, and in one batch most of the work would be padding.
_FORWARD_BATCH, _SHORT_TEXT = 24, 120
_ENCODER_PASSES, _ENCODER_BATCH, _ENCODER_LEARNING_RATE = 2, 72, 7e-4
# In each pass, the most that one class gives. So the rare kinds are not drowned by plain questions.
_MOST_OF_A_CLASS, _MOST_OF_THESE = 1100, {"question": 11000, "other": 3000}


@dataclass(frozen=True)
class _SearchBatch:
    passages: Sequence[Passage]
    messages: Sequence[Message]
    how_to: bool


@dataclass(frozen=True)
class _Labelled:
    text: str
    task: int
    label: int


class _Network(nn.Module):
    def __init__(self, tasks: Sequence[Classes]) -> None:
        super().__init__()
        name, revision = catalogue.EMBEDDER, catalogue.REVISIONS[catalogue.EMBEDDER]
        self._tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
        stock = AutoModel.from_pretrained(
            name, revision=revision, dtype=torch.float32, attn_implementation="eager"
        )
        self.encoder = with_adapter(stock, _RANK)
        # Thrown away afterwards. The shipped classifiers also read a message's wording.
        self.heads = nn.ModuleList(nn.Linear(stock.config.hidden_size, len(task)) for task in tasks)

    def forward(self, texts: Sequence[str]) -> Tensor:
        order = torch.tensor([len(text) for text in texts]).argsort(stable=True)
        vectors = []
        for part in order.split(_FORWARD_BATCH if len(max(texts, key=len)) > _SHORT_TEXT else len(texts)):
            batch = self._tokenizer(
                [texts[n] for n in part], padding=True, truncation=True, return_tensors="pt"
            )
            with mixed_precision():
                vectors.append(self.encoder(**batch).last_hidden_state[:, 0].float())
        return normalize(torch.cat(vectors))[order.argsort()]

    def search_loss(self, batch: _SearchBatch) -> Tensor:
        questions = self([in_conversation(message.earlier, message.text) for message in batch.messages])
        similarities = questions @ self([passage.text_in_context for passage in batch.passages]).T
        # The last column stands for "no passage".
        logits = _SCALE * pad(similarities, (0, 1), value=_UNCOVERED_SIMILARITY)
        right = torch.tensor(
            [[*(p in m.answers for p in batch.passages), not m.answers] for m in batch.messages]
        )
        wrong = torch.tensor(
            [
                [*(is_wrong(p, m, batch.how_to) for p in batch.passages), bool(m.answers)]
                for m in batch.messages
            ]
        )
        rivals = logits.masked_fill(~wrong, -torch.inf).logsumexp(1, keepdim=True)
        return ((torch.logaddexp(logits, rivals) - logits).mul(right).sum(1) / right.sum(1)).mean()

    def classifying_loss(self, batch: Sequence[_Labelled]) -> Tensor:
        losses = [
            cross_entropy(
                self.heads[one.task](_SCALE * vector), torch.tensor(one.label), label_smoothing=0.05
            )
            for one, vector in zip(batch, self([one.text for one in batch]), strict=True)
        ]
        return _CLASSIFYING_WEIGHT * torch.stack(losses).mean()


def train_embedder(businesses: Sequence[Business], tasks: Sequence[Classes], seed: int) -> None:
    torch.manual_seed(seed)
    rng, network = random.Random(seed), _Network(tasks)
    labelled = [
        _Labelled(text, number, label)
        for number, task in enumerate(tasks)
        for label, texts in enumerate(task.values())
        for text in texts
    ]
    searches: list[_SearchBatch] = []
    for _ in range(_PASSES):
        batches = [batch for business in businesses for batch in _search_batches(business, rng)]
        searches += rng.sample(batches, len(batches))
    # Each labelled text is seen twice.
    size = -(-2 * len(labelled) // len(searches))
    kinds = [
        batch
        for _ in range(2)
        for batch in batches_by_length(labelled, lambda one: len(one.text) // 16, size, rng)
    ]
    trainer = Trainer(network, len(searches), _LEARNING_RATE, "Embedder")
    for search, kind in zip_longest(searches, kinds):
        trainer.step(network.search_loss(search) + (network.classifying_loss(kind) if kind else 0))
    save_adapter(network.encoder, catalogue.EMBEDDER, catalogue.EMBEDDER_ADAPTER, _STRENGTH)


def train_message_encoder(tasks: Sequence[Classes], seed: int) -> None:
    torch.manual_seed(seed)
    rng, network = random.Random(seed), _Network(tasks)
    set_peft_model_state_dict(network.encoder, load_file(catalogue.EMBEDDER_ADAPTER / WEIGHTS))
    batches: list[list[_Labelled]] = []
    for _ in range(_ENCODER_PASSES):
        drawn = [
            _Labelled(text, number, label)
            for number, task in enumerate(tasks)
            for label, (name, texts) in enumerate(task.items())
            for text in rng.sample(texts, min(len(texts), _MOST_OF_THESE.get(name, _MOST_OF_A_CLASS)))
        ]
        batches += batches_by_length(drawn, lambda one: len(one.text) // 8, _ENCODER_BATCH, rng)
    trainer = Trainer(network, len(batches), _ENCODER_LEARNING_RATE, "Message encoder")
    for batch in batches:
        trainer.step(network.classifying_loss(batch))
    save_adapter(network.encoder, catalogue.EMBEDDER, catalogue.MESSAGE_ENCODER)


def _search_batches(business: Business, rng: random.Random) -> Iterator[_SearchBatch]:
    """Runs of neighbouring passages, which are the easiest to confuse, with some of their messages."""
    start, how_to = rng.randrange(len(business.passages)), is_how_to(business)
    ring = business.passages[start:] + business.passages[:start]
    count = max(1, round(len(ring) / _PASSAGES_PER_BATCH))
    uncovered = [message for message in business.messages if message.is_everyday and not message.answers]
    for number in range(count):
        run = ring[number * len(ring) // count : (number + 1) * len(ring) // count]
        messages = [m for m in business.messages if m.answers and m.answers[0] in run] + uncovered[
            number::count
        ]
        rng.shuffle(messages)
        parts = max(1, round(len(messages) / _MESSAGES_PER_BATCH))
        yield from (_SearchBatch(run, messages[part::parts], how_to) for part in range(parts) if messages)
