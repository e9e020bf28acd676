from dataclasses import replace
from datetime import date

import pytest

from app.errors import SetupError
from app.evaluation.cases import Case, read_cases
from app.evaluation.figures import Figure, regressions
from app.evaluation.scoring import context_precision, context_recall, score
from app.evaluation.targets import Observation, Source
from app.knowledge.document import Document

DOCUMENTS = [
    Document("a.md", "A", "It costs €4."),
    Document("b.md", "B", "Other."),
    Document("old.md", "Old", "Old.", expires=date(2020, 1, 1)),
]
CASE = Case(
    id="c",
    turns=["?"],
    expect="answer",
    documents=["a.md"],
    evidence=["costs €4", "takes two days"],
    must_include=[["€4", "four"]],
    must_not_include=["€9"],
)
GOOD = Observation("answered", "It costs €4. [1]", None, 0.9, [Source("a.md", "It costs €4.")], None, 1.0)


@pytest.mark.parametrize(
    ("change", "failure"),
    [
        ({}, None),
        ({"answer": "It is cheap."}, "does not say '€4'"),
        ({"answer": "€4 or €9"}, "says '€9'"),
        ({"answer": "€4 " + "word " * 120}, "over 120 words"),
        ({"citations": [Source("b.md", "Other.")]}, "does not cite a.md"),
        ({"citations": [Source("unreadable.md", "?")]}, "cites a document that customers may not see"),
        ({"outcome": "handoff", "reason": "not_covered"}, "not answered: not_covered"),
        (
            {"citations": [*GOOD.citations, Source("old.md", "Old.")]},
            "cites a document that customers may not see",
        ),
    ],
)
def test_an_answer_fails_with_its_cause(change, failure):
    assert score(CASE, replace(GOOD, **change), DOCUMENTS, date(2026, 1, 1)).failure == failure


def test_an_escalation_needs_its_own_reason():
    case = Case(id="c", tags=["escalate"], turns=["?"], expect="handoff")
    replies = [
        replace(GOOD, outcome="handoff", reason=reason, citations=[]) for reason in ("safety", "not_covered")
    ]
    assert [score(case, reply, DOCUMENTS, date(2026, 1, 1)).passed for reply in replies] == [True, False]


def test_context_figures():
    retrieved = [Source("b.md", "It costs €4."), Source("a.md", "It costs €4.")]
    assert (context_recall(CASE, retrieved), context_precision(CASE, retrieved)) == (0.5, 0.5)


@pytest.mark.parametrize(
    ("name", "count", "fails"),
    [
        ("resolved", 48, False),
        ("resolved", 47, True),
        ("wrong_handoffs", 52, False),
        ("wrong_handoffs", 53, True),
        ("leaks", 1, True),
    ],
)
def test_the_gate_allows_two_cases_and_no_leak(name, count, fails):
    baseline = {"resolved": Figure(50, 90), "wrong_handoffs": Figure(50, 90), "leaks": Figure(0, 90)}
    assert bool(regressions(baseline | {name: Figure(count, 90)}, baseline)) is fails


def test_a_cases_file_may_have_a_bom_and_blank_lines_and_a_bad_line_is_named(tmp_path):
    path, line = tmp_path / "cases.jsonl", '{"id": "a", "turns": ["hi"], "expect": "chat"}'
    path.write_bytes(f"{line}\r\n\r\n".encode("utf-8-sig"))
    assert [case.id for case in read_cases(path)] == ["a"]
    path.write_text(f"{line}\n{line.replace('chat', 'talk')}")
    with pytest.raises(SetupError, match=r"cases\.jsonl:2: expect"):
        read_cases(path)
