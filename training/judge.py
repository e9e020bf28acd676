"""Fine-tunes the judge: a LoRA adapter on a multilingual cross-encoder, with two small heads."""

import random
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.nn.functional import pad, softplus
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForSequenceClassification

from app.inference import catalogue
from app.inference.checkpoint import model_folder
from app.inference.judge_input import Pair, new_heads, tokenize
from app.inference.tokenizer import PADDING
from training.lora import Trainer, batches_by_length, mixed_precision, save_adapter, with_adapter
from training.pairs import Example, Question

_RANK = 24
_LEARNING_RATE = 6e-4
_SENTENCE_WEIGHT, _RANKING_WEIGHT = 0.5, 0.5
# The share of the questions in each pass: those that were hardest when last seen.
_PASSES = (1, 0.55)
# Neighbouring questions are about one passage. Learnt in one step, they show what tells a yes from a no.
_NEIGHBOURS, _RUNS_PER_STEP = 4, 7
# A step goes through the layers in parts, by length. They have few shapes, since each new one is compiled.
_PART, _LENGTH_STEP = 16, 8

# One question's examples.
_Group = tuple[Example, ...]


class JudgeNetwork(nn.Module):
    """The judge in the form that trains: padded batches through the stock layers."""

    def __init__(self) -> None:
        super().__init__()
        # The fused attention's backward pass is slow on a CPU.
        stock = AutoModelForSequenceClassification.from_pretrained(
            model_folder(catalogue.JUDGE_BASE), dtype=torch.float32, attn_implementation="eager"
        )
        self.encoder = with_adapter(stock.roberta, _RANK)
        self.heads = new_heads(stock.config.hidden_size)
        ranker = nn.Sequential(stock.classifier.dense, nn.Tanh(), stock.classifier.out_proj)
        self.heads["passage"].load_state_dict(ranker.state_dict())

    def forward(self, pairs: Sequence[Pair]) -> tuple[Tensor, list[Tensor]]:
        """A logit for each pair, and one for each of its sentences."""
        rows, states = [*map(tokenize, pairs)], dict[int, Tensor]()
        for part in torch.tensor([len(ids) for ids, _ in rows]).argsort(stable=True).split(_PART):
            ids = pad_sequence([torch.tensor(rows[n][0]) for n in part], True, PADDING)
            ids = pad(ids, (0, -ids.size(1) % _LENGTH_STEP), value=PADDING)
            with mixed_precision():
                encoded = self.encoder(input_ids=ids, attention_mask=ids != PADDING).last_hidden_state
            states.update(zip(part.tolist(), encoded.float(), strict=True))
        firsts = torch.stack([states[n][0] for n in range(len(rows))])
        sentences = [averaging @ states[n][: len(ids)] for n, (ids, averaging) in enumerate(rows)]
        return self.heads["passage"](firsts)[:, 0], [self.heads["sentence"](one)[:, 0] for one in sentences]

    def save(self, folder: Path) -> None:
        save_adapter(self.encoder, catalogue.JUDGE_BASE, folder)
        save_file(self.heads.state_dict(), folder / "heads.safetensors")

    def losses(self, groups: Sequence[_Group]) -> tuple[Tensor, Tensor]:
        examples, sizes = [example for group in groups for example in group], [*map(len, groups)]
        logits, sentence_logits = self([example.pair for example in examples])
        answers = torch.tensor([example.answers for example in examples])
        each = cross_entropy(logits, answers.float(), reduction="none")
        ranking = torch.stack([*map(_ranking_loss, logits.split(sizes), answers.split(sizes))])
        quoting = torch.stack([*map(_sentence_loss, examples, sentence_logits)])
        further = _RANKING_WEIGHT * ranking.mean() + _SENTENCE_WEIGHT * quoting.mean()
        return torch.stack([own.sum() for own in each.split(sizes)]) / fmean(sizes), further


def train_judge(questions: Sequence[Question], seed: int) -> None:
    torch.manual_seed(seed)
    rng, network = random.Random(seed), JudgeNetwork()
    steps = len(questions) * sum(_PASSES) / (_NEIGHBOURS * _RUNS_PER_STEP)
    trainer = Trainer(network, steps, _LEARNING_RATE, "Judge")
    hardness = dict.fromkeys(range(len(questions)), 0.0)
    for turn, share in enumerate(_PASSES):
        chosen = sorted(sorted(hardness, key=lambda n: -hardness[n])[: int(share * len(questions))])
        groups = {n: _examples(questions[n], turn, rng) for n in chosen}
        losses = trainer.run(_batches([*groups.values()], rng), network.losses)
        # Partly by chance, since the very hardest are often wrongly labelled.
        hardness |= {n: min(losses[group], 1.0) * rng.uniform(0.2, 1) for n, group in groups.items()}
        network.save(catalogue.JUDGE)


def _examples(question: Question, turn: int, rng: random.Random) -> _Group:
    """Most questions are seen both as a yes and as a no, so their style cannot give the label away."""
    if question.is_everyday:
        return (*question.own, *question.confusable[turn::2][:2])
    wanted = rng.random() < (0.9 if question.own[0].answers else 0.15)
    return (*question.own, *question.confusable[turn : turn + wanted])


def _batches(groups: Sequence[_Group], rng: random.Random) -> list[list[_Group]]:
    def length(run: Sequence[_Group]) -> int:
        return round(fmean(len(tokenize(example.pair)[0]) for group in run for example in group))

    runs = [groups[start : start + _NEIGHBOURS] for start in range(0, len(groups), _NEIGHBOURS)]
    batches = batches_by_length(runs, length, _RUNS_PER_STEP, rng)
    return [[group for run in batch for group in run] for batch in batches]


def _ranking_loss(logits: Tensor, answers: Tensor) -> Tensor:
    """Each right passage should come above the question's wrong ones."""
    if answers.all() or not answers.any():
        return logits.new_zeros(())
    return softplus(logits[~answers].logsumexp(0) - logits[answers]).mean()


def _sentence_loss(example: Example, logits: Tensor) -> Tensor:
    if not example.quoted or len(logits) == 1:
        return logits.new_zeros(())
    return cross_entropy(logits, torch.tensor([float(n in example.quoted) for n in range(len(logits))]))
