import json
import re
import socket
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from app.cli.commands import cli
from app.llm.client import ProviderDown
from app.settings import Settings
from tests.fakes import action, answer

CASES = [
    {
        "id": f"price-{n}",
        "tags": ["table"],
        "turns": [f"How much is delivery to {country}?"],
        "expect": "answer",
        "documents": ["delivery.md"],
        "evidence": [price],
        "must_include": [[price]],
    }
    for n, (country, price) in enumerate([("Ireland", "4.20"), ("Norway", "11.80"), ("Malta", "9.10")])
] + [{"id": "japan", "tags": ["uncovered"], "turns": ["How much is delivery to Japan?"], "expect": "handoff"}]


@pytest.fixture
def run(monkeypatch, models):
    """Runs a command in this process, on the models that are already loaded."""
    monkeypatch.setattr("app.wiring.services.load_models", lambda _: models)
    return lambda *words: CliRunner().invoke(cli, [str(word) for word in words], catch_exceptions=False)


@pytest.fixture
def cases(tmp_path):
    path = tmp_path / "cases.jsonl"
    path.write_text("\n".join(map(json.dumps, CASES)))
    return path


def command(*words, python=()):
    return subprocess.run(
        [sys.executable, *python, "-m", "app.cli", *words], capture_output=True, text=True, timeout=120
    )


def test_help_imports_nothing_heavy():
    result = command("--help", python=["-X", "importtime"])
    assert "serve" in result.stdout
    assert not any(f" {name}\n" in result.stderr for name in ("torch", "numpy", "fastapi", "sqlalchemy"))


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [
        ("NOVA_KB", "nowhere", "nowhere does not exist"),
        ("NOVA_RATE_LIMIT", "lots", "30/minute"),
        ("NOVA_MIN_CONFIDENCE", "7", "NOVA_MIN_CONFIDENCE"),
        ("NOVA_LLM_PROVIDER", "openai", "NOVA_LLM_MODEL"),
        ("NOVA_OPENING_HOURS", "often", "Mon-Fri"),
        ("NOVA_WEBHOOK_URL", "https://desk.example", "NOVA_WEBHOOK_SECRET"),
        ("NOVA_TIMEZONE", "Mars/Olympus", "NOVA_TIMEZONE"),
        ("NOVA_CORS_ORIGINS", "tea.example", "https://"),
    ],
)
def test_a_wrong_setting_gets_one_line(monkeypatch, variable, value, cause):
    monkeypatch.setenv(variable, value)
    result = command("serve")
    (line,) = result.stderr.splitlines()
    assert (result.returncode, cause in line) == (2, True)


def test_a_port_in_use_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        (line,) = command("serve", "--port", str(taken.getsockname()[1])).stderr.splitlines()
    assert "already in use" in line


def test_the_defaults_are_closed():
    settings = Settings()
    assert (settings.host, settings.cors_origins, settings.trusted_proxies) == (
        "127.0.0.1",
        [],
        ["127.0.0.1", "::1"],
    )
    assert (settings.rate_limit, settings.llm_provider) == ("60/minute", "none")


def test_ask(run, kb):
    assert (
        "[1] Delivery: Prices (https://tea.example/delivery)"
        in run("ask", "How much is delivery to Malta?", "--kb", kb).stdout
    )
    assert json.loads(run("ask", "hello", "--kb", kb, "--json").stdout)["outcome"] == "chat"


def test_index_reports_a_bad_file_and_fails(run, kb):
    assert run("index", "--kb", kb).exit_code == 0
    (kb / "bad.md").write_text("---\ntitle: Staff: discounts\n---\nText")
    result = run("index", "--kb", kb)
    assert (result.exit_code, "bad.md:2:" in result.stdout, " 0 newly embedded" in result.stdout) == (
        1,
        True,
        True,
    )


def test_check_finds_a_copy_a_contradiction_and_a_bad_file(run, kb):
    assert run("check", kb).exit_code == 0
    (kb / "faq.md").write_text("# Questions\n\nYou have 60 days from delivery to send back unopened tea.")
    (kb / "kettle (1).md").write_text((kb / "kettle.md").read_text())
    (kb / "old.doc").write_text("Text.")
    result = run("check", kb)
    for expected in ("Unreadable: old.doc", "Duplicates: kettle (1).md and kettle.md", "60 days", "45 days"):
        assert expected in result.stdout
    assert (result.exit_code, "3 to look at" in result.stdout) == (1, True)


@pytest.mark.parametrize(("heading", "exit_code"), [("Benefits for students", 0), ("Returns at a glance", 1)])
def test_check_reads_a_bullet_under_its_heading(run, kb, heading, exit_code):
    (kb / "list.md").write_text(
        f"# {heading}\n\n- 60 days from delivery to send back unopened tea\n- Free samples"
    )
    assert run("check", kb).exit_code == exit_code


def test_eval_writes_reports_and_fails_below_its_baseline(run, kb, cases, tmp_path):
    assert run("eval", cases, "--kb", kb, "--update-baseline").exit_code == 0
    assert run("eval", cases, "--kb", kb).exit_code == 0
    (kb / "delivery.md").unlink()
    result = run("eval", cases, "--kb", kb)
    assert result.exit_code == 1
    assert "FAILED price-0" in result.stdout
    assert "retrieved:" in result.stdout
    (report,) = json.loads((tmp_path / "reports" / "eval.json").read_text()).values()
    assert (report["figures"]["resolved"]["share"], report["figures"]["uncovered"]["share"]) == (0, 1)
    assert len(ElementTree.parse(tmp_path / "reports" / "junit.xml").findall(".//failure")) == 4


def test_eval_against_a_url(run, serve, kb, cases, tmp_path, monkeypatch):
    monkeypatch.setenv("NOVA_STAFF_KEY", "staff-key")
    with serve() as client:
        assert run("eval", cases, "--kb", kb, "--url", client.base_url).exit_code == 0
    (report,) = json.loads((tmp_path / "reports" / "eval.json").read_text()).values()
    assert [report["figures"][name]["share"] for name in ("accuracy", "context_recall", "verbatim")] == [
        1,
        1,
        1,
    ]


class Referee:
    """As a writer it invents a price. As a judge it gives a 4, and prefers whichever reply comes first."""

    async def stream(self, prompt):
        is_judging = "Verdict" in prompt.user
        yield (
            ("Verdict: A" if 'name="A"' in prompt.user else "Verdict: 4")
            if is_judging
            else answer(("It costs €177.", "Prices"))
        )


def test_eval_with_a_judge_names_it_and_asks_in_both_orders(run, kb, cases, tmp_path, monkeypatch):
    earlier = {f"{tmp_path.name}/cases": {"cases": [{"id": "price-0", "answer": "No idea."}]}}
    (tmp_path / "earlier.json").write_text(json.dumps(earlier))
    monkeypatch.setenv("NOVA_JUDGE_PROVIDER", "tests.cli.test_commands:Referee")
    printed = run("eval", cases, "--kb", kb, "--judge", "referee", "--compare", "earlier.json").stdout
    assert [text in printed for text in ("Judge: referee", "grade.v1@", "5: right", "cost_per_resolved")] == [
        True
    ] * 4
    (report,) = json.loads((tmp_path / "reports" / "eval.json").read_text()).values()
    assert (report["judge"]["mean_grade"], report["judge"]["comparisons"]) == (
        4,
        {"price-0": "depends_on_order"},
    )
    assert report["figures"]["faithfulness"]["share"] == 1


def test_the_verification_study(run, kb, cases, monkeypatch):
    monkeypatch.setenv("NOVA_LLM_PROVIDER", "tests.cli.test_commands:Referee")
    rows = [
        line.split() for line in run("eval", cases, "--kb", kb, "--study", "verification").stdout.splitlines()
    ]
    assert ["unverified", "0/3", "0/3", "3", "3"] in rows
    assert ["verified", "3/3", "3/3", "0", "0"] in rows


class Writer:
    """It searches first, and gives the price from the row that was asked about."""

    async def stream(self, prompt):
        country = re.search(r"delivery to (\w+)\?", prompt.user)[1]
        if "<searched>" not in prompt.user:
            yield action("search", query="prices")
        elif row := re.search(rf"{country} \| (\S+)", prompt.user):
            yield answer((f"Delivery to {country} costs {row[1]}.", row[0]))
        else:
            yield action("not_covered")


def test_a_recording_is_played_back_while_its_quotes_are_still_found(run, kb, cases, tmp_path, monkeypatch):
    def figures():
        run("eval", cases, "--kb", kb)
        (report,) = json.loads((tmp_path / "reports" / "eval.json").read_text()).values()
        return report["figures"]["written_by_model"], report["figures"]["calls_per_turn"]

    monkeypatch.setenv("NOVA_LLM_PROVIDER", "tests.cli.test_commands:Writer")
    assert run("eval", cases, "--kb", kb, "--record").exit_code == 0
    monkeypatch.delenv("NOVA_LLM_PROVIDER")
    (kb / "lockers.md").write_text("# Delivery to lockers\n\nDelivery to a locker costs €2.")
    assert figures() == (3, 2)
    (kb / "delivery.md").write_text((kb / "delivery.md").read_text().replace("9.10", "9.90"))
    assert figures() == (2, 2)


class WrongKey:
    async def stream(self, prompt):
        raise ProviderDown("the server answered HTTP 401", may_retry=False)
        yield


@pytest.mark.parametrize(
    ("model", "words"), [("WrongKey", "NOVA_LLM_API_KEY"), ("Referee", "failed the probe")]
)
def test_check_llm_names_the_fault(run, monkeypatch, model, words):
    monkeypatch.setenv("NOVA_LLM_PROVIDER", f"tests.cli.test_commands:{model}")
    result = run("check-llm")
    assert (result.exit_code, words in result.stdout) == (1, True)


def test_studies(run, kb, cases, tmp_path):
    studies = [
        word for name in ("ablation", "trade-off", "robustness", "fairness") for word in ("--study", name)
    ]
    rows = [line.split() for line in run("eval", cases, "--kb", kb, *studies).stdout.splitlines()]
    assert ["judged", "1.00", "1.00", "1.00", "1.00"] in rows
    assert ["upper", "case", "1.000", "1.000"] in rows
    assert ["signature", "24", "1.000"] in rows
    assert (tmp_path / "reports" / "trade-off.png").read_bytes().startswith(b"\x89PNG")
