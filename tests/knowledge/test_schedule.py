import re
from datetime import date

import pytest

from app.knowledge.front_matter import FrontMatter
from tests.conftest import SHOP
from tests.helpers import STAFF, chat, eventually, look, put, staff

MALTA = "How much is delivery to Malta?"
TODAY, EVE, FEBRUARY, MARCH = "2030-01-10", "2030-01-31", "2030-02-01", "2030-03-01"


def policy(price, first_day):
    return SHOP["delivery.md"].replace("9.10", price).replace("2020-03-01", first_day)


def prices(client, *days):
    replies = (staff(client, "playground", {"message": MALTA, "as_of": day})["answer"] for day in days)
    return [" ".join(re.findall(r"\d+\.\d\d", reply)) for reply in replies]


@pytest.fixture
def client(serve):
    with serve(as_of=TODAY) as client:
        yield client


def test_todays_version_serves_until_an_uploads_first_day(client):
    shown = put(client, "delivery.md", policy("12.50", FEBRUARY))
    assert (shown["status"], shown["warnings"]) == ("scheduled", [])
    assert [(one["status"], one["last_day"]) for one in shown["earlier"]] == [("in_force", EVE)]
    assert "9.10" in chat(client, MALTA)["answer"]
    put(client, "delivery.md", policy("14.00", MARCH))
    put(client, "delivery.md", policy("12.75", FEBRUARY))
    put(client, "delivery.md", policy("9.20", "2020-03-01"))
    assert prices(client, TODAY, EVE, FEBRUARY, MARCH) == ["9.20", "9.20", "12.75", "14.00"]

    todays = staff(client, "documents/delivery.md")["earlier"][0]["version"]
    assert staff(client, f"document-versions/{todays}/restore", {})["earlier"] == []
    assert prices(client, TODAY, MARCH) == ["9.20", "9.20"]


def test_a_scheduled_version_can_be_moved_and_the_whole_document_withdrawn(client):
    def change(**settings):
        assert client.patch("/v1/documents/delivery.md", json=settings, headers=STAFF).is_success

    put(client, "delivery.md", policy("12.50", FEBRUARY))
    change(effective_date=MARCH)
    assert prices(client, TODAY, FEBRUARY, MARCH) == ["9.10", "9.10", "12.50"]
    change(audience="staff")
    assert prices(client, TODAY, MARCH) == ["", ""]


def test_deleting_a_document_takes_every_version(client):
    put(client, "delivery.md", policy("12.50", FEBRUARY))
    client.delete("/v1/documents/delivery.md", headers=STAFF)
    assert prices(client, TODAY, MARCH) == ["", ""]


def test_the_folder_schedules_too_and_through_a_restart(start, kb):
    def bodies(snapshot, day):
        return [d.body for d in snapshot.in_force(date.fromisoformat(day)) if d.name == "delivery.md"]

    service = start(as_of=TODAY)
    (kb / "delivery.md").write_text(policy("12.50", FEBRUARY).replace("title:", "title: broken:"))
    assert "9.10" in bodies(look(service), TODAY)[0]
    (kb / "delivery.md").write_text(policy("12.50", FEBRUARY))
    for snapshot in (look(service), start(as_of=TODAY).indexes.snapshot):
        (before,), (after,) = bodies(snapshot, EVE), bodies(snapshot, FEBRUARY)
        assert ("9.10" in before, "12.50" in after) == (True, True)
    (kb / "delivery.md").write_text(SHOP["delivery.md"])
    assert "9.10" in bodies(look(service), MARCH)[0]


@pytest.mark.parametrize(
    ("text", "old"),
    [
        (policy("12.50", FEBRUARY), "delivery.md"),
        ("# Delivery prices\n\nDelivery to Malta costs €12.50.", "delivery.md"),
        ("# Vouchers\n\nA gift voucher is valid for 24 months.", "returns.md"),
        ("# Delivery prices\n\nDelivery to Iceland costs €12.50.", None),
        ("# Delivery\n\nA parcel for Malta is €12.50 by tracked courier.", "delivery.md"),
        ("# Tastings\n\nA tasting costs €15 and lasts 2 hours.", None),
        (SHOP["delivery.md"], None),
    ],
)
def test_staff_are_warned_of_a_document_that_gives_another_figure(client, text, old):
    warnings = put(client, "new.md", text, audience="customers")["warnings"]
    assert [warning.split()[2] for warning in warnings] == ([old] if old else [])


def test_the_warning_ends_when_the_old_one_does_and_the_folder_gives_a_notice(client, kb):
    (kb / "delivery-new.md").write_text(policy("12.50", FEBRUARY))
    (notice,) = eventually(lambda: staff(client, "reports/notices")["items"])
    assert ("9.10" in notice["text"], "12.50" in notice["text"]) == (True, True)
    client.patch("/v1/documents/delivery.md", json={"expires": EVE}, headers=STAFF)
    assert staff(client, "documents/delivery-new.md")["warnings"] == []


@pytest.mark.parametrize("key", ["keywords", "questions"])
def test_a_list_past_its_limit_is_refused_and_not_cut(client, key):
    def page(count):
        return f"---\naudience: customers\n{key}: [{', '.join(f'word{n}' for n in range(count))}]\n---\nText."

    assert len(put(client, "a.md", page(50))[key]) == 50
    assert f"51 {key}, and the limit is 50" in put(client, "a.md", page(51), 422)["detail"]


def test_an_upload_that_could_replace_either_version_is_refused(client):
    put(client, "hours.txt", "We open at nine.", audience="customers")
    put(client, "hours.txt", "We open at ten.", effective_date=FEBRUARY)
    assert "a first day" in put(client, "hours.txt", "We open at 9.", 422)["detail"]
    assert "withdrawn" in put(client, "hours.txt", "", 422, audience="staff")["detail"]


def test_todays_text_dated_again_goes_on_serving(client):
    put(client, "delivery.md", policy("9.10", FEBRUARY))
    put(client, "delivery.md", policy("0.00", FEBRUARY))
    put(client, "delivery.md", policy("9.10", MARCH))
    assert prices(client, TODAY, FEBRUARY, MARCH) == ["9.10", "0.00", "9.10"]


def test_a_waiting_version_that_the_folder_corrects_never_serves(start, serve, kb):
    service = start(as_of=TODAY)
    for text in (policy("125.00", FEBRUARY), policy("12.50", MARCH)):
        (kb / "delivery.md").write_text(text)
        look(service)
    with serve(service) as client:
        assert prices(client, FEBRUARY, MARCH) == ["9.10", "12.50"]


def test_staff_are_told_when_a_rename_takes_todays_version_too(start, serve, kb):
    service = start(as_of=TODAY)
    (kb / "delivery.md").write_text(policy("12.50", FEBRUARY))
    look(service)
    (kb / "delivery.md").rename(kb / "postage.md")
    look(service)
    with serve(service) as client:
        assert "delivery.md has left the folder" in str(staff(client, "reports/notices"))


@pytest.mark.parametrize("is_staffs", [False, True])
def test_they_are_not_told_so_if_no_serving_version_went_with_the_file(start, kb, is_staffs):
    service, text = start(as_of=TODAY), policy("12.50", FEBRUARY)
    if is_staffs:
        service.editor.upload("delivery.md", text.encode(), FrontMatter(), "Ana")
    else:
        (kb / "delivery.md").write_text(text)
        look(service)
        service = start(as_of=MARCH)
    (kb / "delivery.md").unlink()
    look(service)
    with service.store.reading() as records:
        assert "has left the folder" not in str(records.notices.latest(0, 10))
