import os
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from string import Formatter

import pytest

from app.channels.channel import exchange
from app.domain.message import IncomingMessage
from app.errors import Invalid, SetupError, Unavailable
from app.locales import ENGLISH, LANGUAGES, LOCALES, locale_data
from app.orders.actions.action import OrderAction
from tests.fakes import Model, action
from tests.helpers import ANA, chat, everything, staff

pytestmark = pytest.mark.anyio
NORWAY = "How much is delivery to Norway?"


@dataclass
class TextMessages:
    conversation_id: str | None = None
    sent: list = field(default_factory=list)

    async def receive(self, raw):
        return IncomingMessage(raw["body"], self.conversation_id)

    async def deliver(self, reply):
        self.conversation_id = reply.conversation_id
        self.sent.append(reply.answer)


async def test_a_new_channel_gets_memory_screening_and_limits(start):
    services, channel = start(), TextMessages()
    for body in (NORWAY, "and to Malta?", "My card is 4111 1111 1111 1111"):
        await exchange(services.chat, channel, {"body": body})
    assert ["€9.10" in channel.sent[1], "I removed" in channel.sent[2]] == [True, True]
    assert "4111" not in repr(everything(services.store.engine)["messages"])
    with pytest.raises(Invalid, match="over 4000 characters"):
        await exchange(services.chat, channel, {"body": "a" * 4001})


async def test_one_channels_wrong_guesses_do_not_lock_out_its_other_customers(start):
    service = start(orders="demo").chat
    for n in range(12):
        await service.respond(IncomingMessage(f"Where is my order NM-7000{n}? guess{n}@example.com"))
    assert (
        await service.respond(IncomingMessage(f"Where is my order NM-10234? {ANA}"))
    ).outcome == "answered"


async def test_a_turn_that_is_always_outdated_gives_up_and_stores_nothing(start):
    services = start()
    services.indexes.has_dropped = lambda _: True
    with pytest.raises(Unavailable):
        await services.chat.respond(IncomingMessage(NORWAY))
    assert everything(services.store.engine)["messages"] == []


class NameTheCarrier(OrderAction):
    name, description = "name_carrier", "Say who carries the order."

    async def run(self, turn, order):
        return turn.tell(f"{order.number} goes with {order.carrier}.")


async def test_a_new_order_action_is_given_only_an_order_that_was_proved(start):
    service = start(Model(action("order", kind="name_carrier")), orders="demo").chat
    service.orders.dialog.actions["name_carrier"] = NameTheCarrier()
    asked = await service.respond(IncomingMessage("Which company is bringing my order NM-10234?"))
    assert (asked.awaiting, asked.trace.tool) == ("email", "name_carrier")
    reply = await service.respond(IncomingMessage(ANA, asked.conversation_id))
    assert reply.answer.startswith("NM-10234 goes with ")


def test_the_playground_takes_the_whole_turn_and_stores_nothing(serve, start):
    services = start(orders="demo", mode="draft")
    with serve(services) as client:
        before, result = everything(services.store.engine), {"errand": None}
        for message in (f"I want to return order NM-10235, {ANA}", "faulty", "yes"):
            result = staff(client, "playground", {"message": message, "errand": result["errand"]})
        assert (result["outcome"], result["reason"]) == ("handoff", "approval")
        tried = staff(client, "playground", {"message": "I want to talk to a person"})
        after = everything(services.store.engine)
        tables = ("conversations", "messages", "tickets", "drafts", "approvals", "audit", "outbox")
        assert [name for name in tables if after[name] != before[name]] == []
        assert tried["answer"] == chat(client, "I want to talk to a person")["answer"]
        accepted = staff(client, "playground", {"message": "yes please", "offers_person": True})
        assert accepted["reason"] == "customer_request"
        unknown = {**result["errand"], "tool": "explode"}
        staff(client, "playground", {"message": "NM-10235", "errand": unknown}, status=422)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_locale_is_whole(language):
    def placeholders(code, file):
        phrases = locale_data(code, file).items()
        return {
            key: {name for _, name, _, _ in Formatter().parse(str(text))} - {None} for key, text in phrases
        }

    for file in ("wording", "widget", "formats"):
        assert placeholders(language, file) == placeholders(ENGLISH, file)
    for file in ("cues", "files", "numbers"):
        assert locale_data(language, file).keys() <= {*locale_data(ENGLISH, file), "one", "article"}
    assert (LOCALES / language / "privacy.html").is_file()


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [("cues", "asks: (a", "cues.yaml cannot be used: .a"), ("wording", "thanks: no", "lacks the phrase")],
)
def test_a_mistake_in_a_locale_is_named(tmp_path, file, text, cause):
    (tmp_path / f"{file}.yaml").write_text(text)
    with pytest.raises(SetupError, match=cause):
        locale_data(tmp_path, file)


def test_a_language_is_one_folder(tmp_path):
    shutil.copytree(LOCALES.parent, tmp_path / "app", ignore=shutil.ignore_patterns("weights", "__pycache__"))
    dutch = shutil.copytree(LOCALES / "es", tmp_path / "app" / "locales" / "nl")
    (dutch / "cues.yaml").write_text("asks: hoeveel|wanneer\nalso_asks: en\nhello: goedendag\n")
    script = """
from app.language.courtesies import without_courtesies
from app.language.detection import detect_language
from app.language.parts import split_parts
from app.settings import Settings
message = without_courtesies("Goedendag, hoeveel kost het verzenden en wanneer komt het pakket")
setting = Settings(document_language="nl").document_language
print(detect_language(message, "en"), *split_parts(message), setting, sep="|")
"""
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    assert done.stdout.strip() == "nl|hoeveel kost het verzenden|wanneer komt het pakket|nl", done.stderr
