"""The commands and their options. Each imports its own work, so that --help is instant."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from app.cli.options import Data, Kb, Study, UpdateBaseline
from app.errors import Conflict, Invalid, NotFound, SetupError

if TYPE_CHECKING:
    from app.settings import Settings

cli = typer.Typer(
    help="A customer-service assistant that answers from your documents, with sources.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
keys = typer.Typer(help="Staff's own keys.", no_args_is_help=True)
cli.add_typer(keys, name="keys")


@cli.command()
def serve(
    kb: Kb = None,
    data: Data = None,
    host: Annotated[str | None, typer.Option(help="Default: 127.0.0.1, this machine only.")] = None,
    port: Annotated[int | None, typer.Option(help="Default: 8000.")] = None,
) -> None:
    """Serve the HTTP API, with Swagger UI at /docs."""
    settings = _settings(is_server=True, kb=kb, data=data, host=host, port=port)
    from app.cli.serve import serve

    serve(settings)


@cli.command()
def ask(
    question: str,
    kb: Kb = None,
    data: Data = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the reply as /v1/chat sends it.")] = False,
) -> None:
    """Answer one question: nova-assistant ask "Can I pay in instalments?" """
    settings = _settings(kb=kb, data=data)
    from app.cli.ask import ask

    ask(settings, question, as_json)


@cli.command()
def index(kb: Kb = None, data: Data = None) -> None:
    """Read and embed the documents, and list them. Exits with 1 if a file cannot be served."""
    settings = _settings(kb=kb, data=data)
    from app.cli.index import index

    raise typer.Exit(0 if index(settings) else 1)


@cli.command()
def download() -> None:
    """Fetch every model that any command can need, for use with no network."""
    settings = _settings()
    from app.cli.download import download

    download(settings)


@cli.command()
def check(
    folder: Annotated[str, typer.Argument(metavar="DIR|URL", help="The documents.")], data: Data = None
) -> None:
    """Find text that is not read, old versions and figures that disagree. Exits with 1 if there is any."""
    settings = _settings(kb=folder, data=data)
    from app.cli.check import check

    raise typer.Exit(0 if check(settings) else 1)


@cli.command()
def check_llm(data: Data = None) -> None:
    """Try the language model's set-up, and probe whether it may lead. Exits with 1 on a fault."""
    settings = _settings(data=data)
    from app.cli.check_llm import check_llm

    raise typer.Exit(0 if check_llm(settings) else 1)


@cli.command()
def check_orders(
    email: Annotated[str | None, typer.Option(help="A customer's, to see how their orders are read.")] = None,
) -> None:
    """Try the order system, and name a missing scope or setting. Exits with 1 on a fault."""
    settings = _settings()
    from app.cli.check_orders import check_orders

    raise typer.Exit(0 if check_orders(settings, email) else 1)


@cli.command("eval")
def evaluate(
    cases: Annotated[
        list[Path] | None, typer.Argument(help="JSONL files. Default: the bundled suites.")
    ] = None,
    kb: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Default: docs/ beside the cases, else NOVA_KB or the demo."),
    ] = None,
    data: Data = None,
    url: Annotated[
        str | None, typer.Option(help="Test a running server. NOVA_STAFF_KEY adds the retrieval figures.")
    ] = None,
    reports: Annotated[Path, typer.Option(metavar="DIR", help="Where eval.json and junit.xml go.")] = Path(
        "reports"
    ),
    baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: NAME.baseline.json beside the cases.")
    ] = None,
    update_baseline: UpdateBaseline = False,
    study: Annotated[list[Study] | None, typer.Option(help="Run this study instead of the gate.")] = None,
    judge: Annotated[
        str | None, typer.Option(metavar="MODEL", help="Also have this model grade the answers.")
    ] = None,
    compare: Annotated[
        Path | None, typer.Option(metavar="FILE", help="An earlier eval.json, for the judge to compare with.")
    ] = None,
    record: Annotated[
        bool,
        typer.Option("--record", help="Keep the language model's replies beside the cases, to play back."),
    ] = False,
) -> None:
    """Score the assistant on eval cases. Exits with 1 if a figure is below its baseline."""
    settings = _settings(kb=kb, data=data)
    if study and url:
        raise SetupError("A study runs in this process, so it cannot be combined with --url.")
    if record and (url or study or not cases or settings.llm_provider == "none"):
        raise SetupError("--record needs a cases file and a language model, and no --url or --study.")
    if compare and not judge:
        raise SetupError("--compare needs a model to do the comparing; name it with --judge.")
    from app.cli.eval import find_suites, run_gate, run_studies

    suites = find_suites(settings, cases, kb, baseline, one_shop=bool(url))
    if study:
        run_studies(settings, suites, study, reports)
    elif not run_gate(settings, suites, url, reports, update_baseline, judge, compare, record):
        raise typer.Exit(1)


@cli.command()
def eval_orders(
    cases: Annotated[list[Path] | None, typer.Argument(help="Default: the bundled conversations.")] = None,
    update_baseline: UpdateBaseline = False,
) -> None:
    """Play order conversations against the demo's orders. Exits with 1 if they fall below their baseline."""
    settings = _settings()
    from app.cli.eval_orders import ORDER_CASES, evaluate_orders

    raise typer.Exit(0 if evaluate_orders(settings, cases or ORDER_CASES, update_baseline) else 1)


@cli.command()
def eval_teaching(
    cases: Path,
    kb: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: NOVA_KB, or the demo.")] = None,
) -> None:
    """Teach some answers and rules in a throwaway database, and count the rephrasings that reach them."""
    settings = _settings(kb=kb)
    from app.cli.eval_teaching import evaluate_teaching

    evaluate_teaching(settings, cases)


@cli.command()
def eval_data(
    cases: Annotated[
        Path | None, typer.Argument(help="Default: the bundled questions, on the demo's sales.")
    ] = None,
) -> None:
    """Score the language model on staff's questions about data."""
    settings = _settings()
    from app.cli.eval_data import evaluate_data_questions

    evaluate_data_questions(settings, cases)


@cli.command()
def reviews(
    file: Annotated[Path, typer.Argument(help="CSV with a review column, and optionally product and label.")],
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write each review's sentiment here.")
    ] = None,
) -> None:
    """Label the sentiment of reviews in English, and summarise it by product."""
    settings = _settings()
    from app.cli.reviews import summarise_reviews

    summarise_reviews(settings, file, output)


@cli.command()
def eval_verifier(
    answers: Annotated[
        Path | None, typer.Argument(help="Labelled replies about NOVA_KB. Default: the bundled ones.")
    ] = None,
) -> None:
    """Score the checks on a language model's replies. With no model set, the local checks alone."""
    settings = _settings()
    from app.cli.eval_verifier import evaluate_verifier

    evaluate_verifier(settings, answers)


@cli.command()
def benchmark(
    baseline_url: Annotated[
        str | None, typer.Argument(help="Another assistant with POST /v1/chat, on the same documents.")
    ] = None,
    cases: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: the demo's dev.jsonl.")] = None,
    kb: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: NOVA_KB, or the demo.")] = None,
    scale: Annotated[
        list[int] | None,
        typer.Option(metavar="PASSAGES", min=200, help="Instead, compare generated shops of these sizes."),
    ] = None,
    site: Annotated[
        list[int] | None,
        typer.Option(
            metavar="PAGES", min=1, max=4000, help="Instead, import generated sites of these sizes."
        ),
    ] = None,
    conversations: Annotated[
        list[int] | None, typer.Option(metavar="COUNT", min=10, help="Instead, search this many stored ones.")
    ] = None,
    load: Annotated[bool, typer.Option("--load", help="Instead, put a generated shop under load.")] = False,
) -> None:
    """Start a server and measure its speed and memory, beside a baseline's in the same run."""
    settings = _settings(kb=kb)
    from app.cli.benchmark import run_benchmark, run_imports, run_load, run_scale, run_searches

    if load:
        run_load()
    elif conversations:
        run_searches(conversations)
    elif site:
        run_imports(site)
    elif scale:
        run_scale(scale)
    else:
        run_benchmark(settings, cases, baseline_url)


@keys.command("add")
def add_key(
    name: str,
    role: Annotated[Literal["agent", "editor", "admin"], typer.Option(case_sensitive=False)] = "admin",
    data: Data = None,
) -> None:
    """Make a key for one member of staff, and print it once."""

    from app.cli.keys import add_key

    add_key(_settings(data=data), name, role)


@keys.command("revoke")
def revoke_key(name: str, data: Data = None) -> None:
    """Stop a key working, on every replica at once."""
    from app.cli.keys import remove_key

    remove_key(_settings(data=data), name)


@keys.command("list")
def list_keys(data: Data = None) -> None:
    """Show who has, or had, a key."""

    from app.cli.keys import list_keys

    list_keys(_settings(data=data))


@cli.command()
def check_email() -> None:
    """Try the mailbox and the mail server, and name what is wrong. Nothing is sent."""
    from app.cli.check_channels import check_email

    raise typer.Exit(0 if check_email(_settings()) else 1)


@cli.command()
def check_chatwoot(
    account: Annotated[int, typer.Option(help="The number in Chatwoot's addresses.")] = 1,
) -> None:
    """Try the agent bot's token, and name what is wrong."""
    from app.cli.check_channels import check_chatwoot

    raise typer.Exit(0 if check_chatwoot(_settings(), account) else 1)


@cli.command()
def check_zendesk() -> None:
    """Try Zendesk's OAuth client, and name what is wrong. No ticket is opened."""
    from app.cli.check_channels import check_zendesk

    raise typer.Exit(0 if check_zendesk(_settings()) else 1)


@cli.command()
def backup(file: Path, data: Data = None) -> None:
    """Copy the whole database to one file. The server can keep running."""
    from app.cli.backup import back_up

    back_up(_settings(data=data), file)


@cli.command()
def restore(
    file: Path,
    data: Data = None,
    erasures: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The old data folder's erasures.jsonl, if that folder has moved."),
    ] = None,
) -> None:
    """Fill an empty database, SQLite or PostgreSQL, from a backup, less what has been erased since."""

    from app.cli.restore import restore

    restore(_settings(data=data), file, erasures)


@cli.command()
def move_to_postgres(url: str, data: Data = None) -> None:
    """Copy the data folder's SQLite database to an empty PostgreSQL one. Stop the server first."""

    from app.cli.move_to_postgres import move_to_postgres

    move_to_postgres(_settings(data=data), url)


def _settings(**options: Any) -> "Settings":
    from app.wiring.startup import configure

    return configure(**options)


def main() -> None:
    try:
        cli(prog_name="nova-assistant")
    except (SetupError, Conflict, Invalid, NotFound) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
