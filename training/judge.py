"""Fine-tunes the judge: a LoRA adapter on a multilingual cross-encoder, with two small heads."""

import random
from collections.abc import Sequence

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.nn.functional import pad
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from app.inference import catalogue
from app.inference.judge_input import Pair, new_heads, tokenize
from training.lora import Trainer, batches_by_length, mixed_precision, save_adapter, with_adapter
from training.pairs import Example, Question

_RANK = 24
_BATCH = 32
_LEARNING_RATE = 5e-4
_SENTENCE_WEIGHT = 0.5
# The second pass sees this share of the questions again: those that the first found hardest.
_SECOND_PASS = 0.65
# The last pass is for near misses, which the broad messages teach the judge to let through.
_LAST_LEARNING_RATE = 2.5e-4
_OTHERS_IN_THE_LAST_PASS = 0.09


class _Network(nn.Module):
    """The judge in the form that trains: padded batches through the stock layers."""

    def __init__(self) -> None:
        super().__init__()
        name, revision = catalogue.JUDGE_BASE, catalogue.REVISIONS[catalogue.JUDGE_BASE]
        self.tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
        # The fused attention's backward pass is slow on a CPU.
        stock = AutoModelForSequenceClassification.from_pretrained(
            name, revision=revision, dtype=torch.float32, attn_implementation="eager"
        )
        self.encoder = with_adapter(stock.roberta, _RANK)
        self.heads = new_heads(stock.config.hidden_size)
        ranker = nn.Sequential(stock.classifier.dense, nn.Tanh(), stock.classifier.out_proj)
        self.heads["passage"].load_state_dict(ranker.state_dict())

    def forward(self, pairs: Sequence[Pair]) -> tuple[Tensor, Tensor]:
        """A logit for each pair, and one for each of its sentences, padded to the longest passage."""
        rows = [tokenize(pair, self.tokenizer) for pair in pairs]
        batch = self.tokenizer.pad({"input_ids": [ids for ids, _ in rows]}, return_tensors="pt")
        with mixed_precision():
            states = self.encoder(**batch).last_hidden_state.float()
        averaging = pad_sequence(
            [pad(weights, (0, states.size(1) - len(ids))) for ids, weights in rows], True
        )
        return self.heads["passage"](states[:, 0])[:, 0], self.heads["sentence"](averaging @ states)[..., 0]

    def losses(self, batch: Sequence[Example]) -> tuple[Tensor, Tensor]:
        passage_logits, sentence_logits = self([example.pair for example in batch])
        answers = torch.tensor([float(example.answers) for example in batch])
        losses = cross_entropy(passage_logits, answers, reduction="none")
        return losses, _SENTENCE_WEIGHT * _sentence_loss(batch, sentence_logits)

    def length(self, example: Example) -> int:
        pair = example.pair
        return len(self.tokenizer.tokenize(" ".join([pair.question, pair.context, *pair.sentences]).lower()))

    def learn(
        self, trainer: Trainer, groups: Sequence[Sequence[Example]], rng: random.Random
    ) -> dict[Example, float]:
        """One pass, after which the weights are saved."""
        examples = [example for group in groups for example in group]
        losses = trainer.run(batches_by_length(examples, self.length, _BATCH, rng), self.losses)
        save_adapter(self.encoder, catalogue.JUDGE_BASE, catalogue.JUDGE)
        save_file(self.heads.state_dict(), catalogue.JUDGE / "heads.safetensors")
        return losses


def train_judge(questions: Sequence[Question], contrasts: Sequence[Question], seed: int) -> None:
    torch.manual_seed(seed)
    rng, network = random.Random(seed), _Network()
    first = [_examples(question, 0, rng) for question in questions]
    trainer = Trainer(network, sum(map(len, first)) * (1 + _SECOND_PASS) / _BATCH, _LEARNING_RATE, "Judge")
    losses = network.learn(trainer, first, rng)
    hardness = [max(losses[example] for example in group) * rng.uniform(0.2, 1) for group in first]
    hardest = sorted(range(len(questions)), key=lambda n: -hardness[n])[: int(_SECOND_PASS * len(questions))]
    network.learn(trainer, [_examples(questions[n], 1, rng) for n in hardest], rng)
    _learn_contrasts(network, questions, contrasts, rng)


def _learn_contrasts(
    network: _Network, questions: Sequence[Question], contrasts: Sequence[Question], rng: random.Random
) -> None:
    """Each contrast is seen twice, among enough of the rest that those are not forgotten."""
    others = int(_OTHERS_IN_THE_LAST_PASS * len(questions))
    rounds = [
        [
            *(question.own for question in contrasts),
            *(_examples(question, 0, rng) for question in rng.sample(questions, others)),
        ]
        for _ in range(2)
    ]
    steps = sum(len(group) for groups in rounds for group in groups) / _BATCH
    trainer = Trainer(network, steps, _LAST_LEARNING_RATE, "Judge, near misses")
    for groups in rounds:
        network.learn(trainer, groups, rng)


def _examples(question: Question, turn: int, rng: random.Random) -> list[Example]:
    """Most questions are seen both as a yes and as a no, so their style cannot give the label away."""
    if question.is_everyday:
        return [*question.own, *question.confusable[turn:4:2]]
    wanted = rng.random() < (0.9 if question.own[0].answers else 0.15)
    return [*question.own, *question.confusable[turn : turn + wanted]]


def _sentence_loss(batch: Sequence[Example], logits: Tensor) -> Tensor:
    total = logits.new_zeros(())
    for example, row in zip(batch, logits, strict=True):
        count = len(example.pair.sentences)
        if example.quoted and count > 1:
            total = total + cross_entropy(
                row[:count], torch.tensor([float(i in example.quoted) for i in range(count)])
            )
    return total / len(batch)
