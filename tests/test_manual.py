"""The manual's links and examples, and the files that only a deployment reads."""

import json
import os
import re
import shlex
import subprocess
import tomllib

import pytest
import typer
import yaml
from packaging.specifiers import SpecifierSet

from app.cli.commands import cli
from app.evaluation.cases import Case
from app.knowledge.front_matter import read_settings_file, split_front_matter
from app.language.wording import Wording
from app.orders.backends.backend import Order
from app.orders.identity import email_in_token
from app.orders.rules import read_rules
from app.settings import DEMO, Settings
from app.settings.reference import reference
from tests.files import pdf

PAGES = {
    path: path.read_text("utf-8")
    for path in [DEMO / "README.md", DEMO / "CHANGELOG.md", *DEMO.glob("docs/*.md")]
}


def blocks(language, page="*"):
    texts = (text for path, text in PAGES.items() if path.match(f"{page}.md"))
    return [block for text in texts for block in re.findall(rf"^```{language}\n(.*?)^```", text, re.S | re.M)]


SHELL_LINES = [line for block in blocks("sh") for line in block.splitlines()]


def test_the_settings_page_is_the_one_that_the_code_gives():
    assert PAGES[DEMO / "docs" / "settings.md"] == reference(), "Run make docs."
    assert all(field.description for field in Settings.model_fields.values())


def test_every_setting_that_is_named_exists():
    named = set(
        re.findall(r"NOVA_([A-Z_]+)", " ".join([*PAGES.values(), (DEMO / "compose.yaml").read_text()]))
    )
    assert {name.lower() for name in named} <= Settings.model_fields.keys()


def test_every_link_leads_somewhere():
    for page, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / file).resolve() if file else page
            assert target.exists(), (page.name, file)
            headings = re.findall(r"^#+ (.*)", PAGES.get(target, ""), re.M)
            assert anchor in ["", *(re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings)], (
                page.name,
                anchor,
            )


@pytest.mark.parametrize("line", [line for line in SHELL_LINES if "nova-assistant " in line])
def test_every_command_is_accepted(line):
    words, command = (
        shlex.split(line.partition("nova-assistant ")[2], comments=True),
        typer.main.get_command(cli),
    )
    while words and words[0] in getattr(command, "commands", {}):
        command = command.commands[words.pop(0)]
    assert not hasattr(command, "commands")
    command.make_context("nova-assistant", words)


def test_every_curl_example_works(client, tmp_path):
    (tmp_path / "returns.pdf").write_bytes(pdf("Returns take 30 days."))
    examples = [line for line in SHELL_LINES if line.startswith("curl ")]
    for line in examples:
        command = line.replace("localhost:8000", client.base_url.netloc.decode()) + " --fail --silent"
        done = subprocess.run(command, shell=True, capture_output=True, env=os.environ | {"KEY": "staff-key"})
        assert (done.returncode, type(json.loads(done.stdout))) == (0, dict), line
    assert len(examples) > 1


def test_the_files_shown_are_read_as_described(tmp_path):
    for name, page in (("rules", "orders"), ("wording", "widget")):
        (tmp_path / name).write_text(blocks("yaml", page)[0])
    assert read_rules(tmp_path / "rules")[0].when.within_days == 30
    assert "tea shop" in Wording("112", tmp_path / "wording").say("greeting", "en")
    assert read_settings_file(blocks("yaml", "your-shop")[0]).audience == "staff"
    assert str(split_front_matter(blocks("markdown", "documents")[0])[0].expires) == "2026-12-31"
    assert Order.model_validate(json.loads(blocks("json", "order-systems")[0])["orders"][0]).is_numbered(
        "1001"
    )
    assert Case.model_validate_json(blocks("json", "evaluation")[0]).expect == "answer"


def test_the_token_example_signs_a_customer_in():
    names = {}
    exec(blocks("python", "orders")[0], names)
    assert email_in_token(names["token"], names["secret"]) == "ana.garcia@example.com"


def test_the_image_gets_all_that_the_wheel_holds():
    wheel = tomllib.loads((DEMO / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]
    assert {f"!{name}" for name in [*wheel["packages"], *wheel["force-include"]]} <= {
        *(DEMO / ".dockerignore").read_text().split()
    }


def test_compose_puts_nginx_in_front_of_both_replicas_and_trusts_only_it():
    services = yaml.safe_load((DEMO / "compose.yaml").read_text())["services"]
    (name,) = re.findall(r"set \$replicas ([\w-]+):8000", (DEMO / "deploy" / "nginx.conf").read_text())
    replicas = [one for one in services.values() if one.get("networks") == {"default": {"aliases": [name]}}]
    trusted = [replica["environment"]["NOVA_TRUSTED_PROXIES"] for replica in replicas]
    assert trusted == [services["nginx"]["networks"]["default"]["ipv4_address"]] * 2


def test_the_image_holds_every_model_and_waits_for_a_long_first_indexing():
    dockerfile = (DEMO / "Dockerfile").read_text()
    assert dockerfile.index("RUN nova-assistant download") < dockerfile.index("HF_HUB_OFFLINE=1")
    assert re.search(r"--start-period=\d+h", dockerfile)


def test_only_pythons_that_the_pinned_torch_is_built_for_are_admitted():
    admitted = SpecifierSet(
        tomllib.loads((DEMO / "pyproject.toml").read_text())["project"]["requires-python"]
    )
    assert "torch==2.13.0" in (DEMO / "constraints.txt").read_text(), "Look up the new release's wheels."
    assert list(admitted.filter(f"3.{minor}" for minor in range(9, 20))) == ["3.11", "3.12", "3.13", "3.14"]
