import pytest
from playwright.sync_api import expect

from tests.helpers import chat, return_requested, staff
from tests.web.pages import ask, button, click_twice

GAPS = pytest.mark.parametrize("gap_ms", [250, 450])


def two_returns(client):
    return_requested(client)
    reply = chat(client, "I want to return the NovaClean from order NM-10236, ana.garcia@example.com")
    while reply["awaiting"]:
        reply = chat(
            client, {"item": "1", "condition": "faulty", "quantity": "1"}.get(reply["awaiting"], "yes"), reply
        )
    return staff(client, "approvals")["items"]


@pytest.mark.parametrize(("name", "gap_ms"), [("Approve", 250), ("Reject", 450)])
def test_a_double_click_decides_one_return(serve, console, name, gap_ms):
    with serve(orders="demo") as client:
        _, second = two_returns(client)
        page = console(client)
        page.get_by_role("link", name="Approvals").click()
        click_twice(page, button(page, name).first, gap_ms)
        assert staff(client, "approvals")["items"] == [second]
        button(page, name).click()
        expect(page.get_by_text("Nothing is waiting")).to_be_visible()


def test_a_return_that_a_colleague_moves_under_the_pointer_is_held_back(serve, console):
    with serve(orders="demo") as client:
        first, _ = two_returns(client)
        page = console(client)
        page.get_by_role("link", name="Approvals").click()
        expect(button(page, "Approve")).to_have_count(2)
        staff(client, f"approvals/{first['id']}/reject", {})
        page.wait_for_function("() => document.querySelector('.approvals-view button.primary').disabled")
        expect(button(page, "Approve")).to_be_enabled()


@GAPS
def test_a_double_click_sends_one_draft(serve, console, gap_ms):
    with serve(mode="draft") as client:
        for country in ("Malta", "Norway"):
            chat(client, f"How much is delivery to {country}?")
        page = console(client)
        page.get_by_role("link", name="Malta").click()
        click_twice(page, button(page, "Send"), gap_ms)
        assert [draft["question"] for draft in staff(client, "drafts")["items"]] == [
            "How much is delivery to Norway?"
        ]


def test_a_double_click_on_claim_does_not_release(client, console):
    chat(client, "I want to speak to a person")
    page = console(client)
    page.locator(".queue a").click()
    click_twice(page, button(page, "Claim"), 450)
    assert staff(client, "tickets")["items"][0]["claimed_by"] == "Ana"


@GAPS
def test_a_double_click_on_thumbs_up_is_helpful(shop, gap_ms):
    client, page = shop()
    ask(page, "How much is delivery to Malta?")
    click_twice(page, button(page, "Helpful"), gap_ms)
    summary = staff(client, "reports/summary")
    assert (summary["helpful"], summary["not_helpful"]) == (1, 0)
