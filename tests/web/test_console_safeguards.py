from playwright.sync_api import expect

from app.auth.directory import StaffDirectory
from app.storage.outbox import GONE, OutboxMessage
from tests.conftest import SHOP
from tests.helpers import ANA, chat
from tests.web.pages import assert_accessible, button

NEXT = SHOP["delivery.md"].replace("9.10", "12.50").replace("2020-03-01", "2099-02-01")


def test_both_versions_are_shown_and_a_rival_is_warned_of(client, console):
    page = console(client)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("link", name="Documents").click()
    row = page.locator(".queue a", has_text="delivery.md")
    row.click()
    expect(button(page, "Save settings")).to_be_visible()
    page.get_by_label("First day in force").fill("2099-02-01")
    undated = {"name": "delivery.md", "mimeType": "text/plain", "buffer": b"Delivery to Malta costs 12.50."}
    page.locator("input[type=file][hidden]").set_input_files(undated)
    expect(row.locator(".tag")).to_contain_text(["in force", "scheduled"])
    expect(page.get_by_text("until 2099-01-31")).to_be_visible()
    expect(page.get_by_text("From 2099-02-01")).to_be_visible()
    assert_accessible(page)
    button(page, "Call off later versions").click()
    expect(row).not_to_contain_text("scheduled")

    page.get_by_role("link", name="Upload").click()
    page.get_by_label("PDF, Word").set_input_files(
        {"name": "new.md", "mimeType": "text/plain", "buffer": NEXT.encode()}
    )
    page.get_by_label("Who may see it").select_option("customers")
    button(page, "Upload").click()
    expect(page.locator("form .warning")).to_contain_text("new.md and delivery.md share days in force")


def test_a_pause_is_shown_until_staff_resume(start, serve, console):
    service = start()
    with service.store.writing() as records:
        records.outbox.add(OutboxMessage("webhook", {}, held_because=GONE))
        records.outbox.add(OutboxMessage("webhook", {}))
    with serve(service) as client:
        page = console(client)
        expect(page.locator("#backlogs")).to_contain_text(f"Webhooks are paused: {GONE}. Kept: 2.")
        assert_accessible(page)
        button(page, "Resume").click()
        expect(page.locator("#backlogs")).to_be_empty()
        with service.store.reading() as records:
            assert records.outbox.next_due("webhook")
            assert records.console_address.note() == str(client.base_url.join("/console"))


def test_staff_erase_one_conversation(client, console):
    ticketed, gift = (
        chat(client, "I want to speak to a person"),
        chat(client, f"Can you send a voucher to {ANA}?"),
    )
    page = console(client)
    page.on("dialog", lambda dialog: dialog.accept())
    page.locator(".queue a").click()
    button(page, "Erase conversation").click()
    expect(page.get_by_text("conversation has been erased")).to_be_visible()
    page.get_by_role("link", name="Privacy").click()
    page.get_by_label("email address").fill(ANA)
    button(page, "Find").click()
    button(page, "Erase this customer").click()
    page.get_by_text("Other conversation 1").click()
    expect(page.get_by_text("voucher to [address removed]")).to_be_visible()
    assert_accessible(page)
    button(page, "Erase conversation").click()
    expect(page.get_by_text("This conversation has been erased")).to_be_visible()
    for reply in (ticketed, gift):
        assert client.get(f"/v1/conversations/{reply['conversation_id']}").status_code == 404


def test_the_form_for_an_answer_opens_with_masked_questions(client, console):
    chat(client, "My name is Priya Sharma, priya@mail.example. Do you have a car park?")
    page = console(client)
    page.get_by_role("link", name="Gaps").click()
    button(page, "Write an answer").click()
    expect(page.get_by_label("Questions that it answers")).to_have_value("Do you have a car park?")
    page.get_by_label("The answer").fill("Priya, there are six spaces.")
    button(page, "Publish").click()
    expect(page.get_by_text("The answer repeats")).to_be_visible()


def test_the_shared_key_cannot_sign_in_as_a_colleague(start, serve, new_page):
    service = start()
    StaffDirectory(service.store).add("Maeve", "admin")
    with serve(service) as client:
        page = new_page()
        page.goto(str(client.base_url.join("/console")))
        page.get_by_label("Your name").fill("maeve")
        page.get_by_label("Staff key").fill("staff-key")
        button(page, "Sign in").click()
        expect(page.get_by_role("alert").first).to_contain_text("Maeve has a key of their own")
        page.get_by_label("Your name").fill("Luis")
        button(page, "Sign in").click()
        expect(button(page, "Sign out Luis")).to_be_visible()
