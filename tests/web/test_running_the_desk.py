import re

from playwright.sync_api import expect

from tests.helpers import STAFF, chat, staff, transcript
from tests.identity_provider import identity_provider
from tests.postgres import free_port
from tests.web.pages import ask, assert_accessible, button

PARKING = "There are six free spaces behind the shop."


def go(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()


def test_a_reply_is_found_fixed_by_keyboard_and_kept_as_a_test(client, console):
    for message in ("Do you have a car park?", "How much is delivery to Malta?"):
        chat(client, message)
    page = console(client)
    expect(page.get_by_role("heading", name="Before you go live")).to_be_visible()
    go(page, "Conversations")
    page.get_by_label("Words, email or order number").focus()
    ask(page, "park")
    expect(page.locator(".queue a")).to_have_count(1)
    assert_accessible(page)
    page.locator(".queue a").press("Enter")
    button(page, "Fix this reply").press("Enter")
    expect(page.get_by_label("The answer, in")).to_be_focused()
    page.keyboard.insert_text(PARKING)
    assert_accessible(page)
    button(page, "Publish").press("Enter")
    expect(page.get_by_role("dialog").locator(".bubble")).to_contain_text(PARKING)
    page.keyboard.press("Escape")
    page.go_back()
    expect(page.get_by_label("Words, email or order number")).to_have_value("park")

    go(page, "Tests")
    button(page, "Right").press("Enter")
    expect(page.get_by_text("1 questions: 1 right")).to_be_visible()
    go(page, "Teach")
    button(page, "Edit").click()
    page.get_by_label("The answer, in").fill("We have no car park.")
    button(page, "Save").click()
    expect(page.get_by_text("Saved. It is live.")).to_be_visible()
    go(page, "Tests")
    button(page, "Run again").click()
    expect(page.locator(".compared .bubble")).to_contain_text([PARKING, "We have no car park."])
    assert_accessible(page)


def test_typed_text_outlasts_a_reload_a_discard_and_a_refusal(serve, console):
    with serve(mode="draft") as client:
        reply, _ = (chat(client, f"How much is delivery to {place}?") for place in ("Malta", "Norway"))
        _, second = staff(client, "drafts")["items"]
        page = console(client)
        page.set_viewport_size({"width": 1280, "height": 800})
        page.locator(".queue a").first.click()
        page.get_by_label("Reply to").fill("My own words")
        page.reload()
        button(page, "Discard and answer myself").click()
        expect(page.get_by_label("Reply to the customer")).to_have_value("My own words")
        expect(button(page, "Send reply")).to_be_in_viewport(ratio=1)

        button(page, "Saved replies").click()
        button(page, "New saved reply").click()
        page.get_by_label("Title").fill("Mine")
        button(page, "Save").click()
        button(page, "Mine").click()
        page.get_by_label("Internal note").fill("A regular")
        button(page, "Add note").click()
        expect(page.locator(".side .passage").get_by_text("A regular")).to_be_visible()
        button(page, "Send reply").click()
        expect(page.locator(".message.staff")).to_have_count(1)
        assert transcript(client, reply)["messages"][-1]["content"] == "My own words\n\nMy own words"

        page.goto(f"{page.url.split('#')[0]}#/inbox/draft/{second['id']}")
        expect(button(page, "Send")).to_be_visible()
        client.post(
            f"/v1/drafts/{second['id']}/send",
            json={"message": "Edited"},
            headers={**STAFF, "Staff-Name": "Bo"},
        )
        expect(page.locator(".message.staff")).to_contain_text("Bo")
        expect(button(page, "Send")).to_have_count(0)

        page.goto(f"{page.url.split('#')[0]}#/documents/returns.md")
        page.get_by_label("Title").fill("Sending back")
        page.get_by_label("First day").fill("2020-05-02")
        page.get_by_label("Last day").fill("2020-05-01")
        button(page, "Save settings").click()
        expect(page.locator(".toast.error")).to_be_visible()
        button(page, "Edit the text").click()
        expect(page.locator(".fields").get_by_label("Title")).to_have_value("Sending back")
        page.get_by_label("Text, in Markdown").fill("# Returns\n\nYou have 99 days.")
        button(page, "Save and publish").click()
        expect(page.get_by_text("You have 99 days.")).to_be_visible()


def test_the_upload_form_forgets_the_last_files_settings(client, console):
    page = console(client)
    go(page, "Documents")
    page.get_by_label("PDF, Word").set_input_files(
        {"name": "a.md", "mimeType": "text/plain", "buffer": b"Tea is nice."}
    )
    page.get_by_label("Who may see it").select_option("customers")
    page.get_by_label("Title").fill("First")
    button(page, "Upload").click()
    expect(page.get_by_text("1 passages")).to_be_visible()
    expect(page.get_by_label("Title")).to_have_value("")


def test_settings_and_staff_are_managed_on_a_phone(serve, console):
    with serve(shop_name="Tea") as client:
        page = console(client)
        page.set_viewport_size({"width": 375, "height": 700})
        assert page.locator("header").bounding_box()["height"] < 60
        button(page, "Menu").click()
        go(page, "Settings")
        expect(page.get_by_label("Name", exact=True)).to_be_disabled()
        page.get_by_label("Rollout mode").select_option("draft")
        button(page, "Save").click()
        expect(page.locator("#mode")).to_have_text("draft mode")
        assert_accessible(page)
        button(page, "Menu").click()
        go(page, "Staff")
        page.get_by_label("Name", exact=True).fill("Bo")
        button(page, "Add").click()
        key = page.locator("#view code").inner_text()
        assert client.get("/v1/me", headers={"Authorization": f"Bearer {key}"}).json()["role"] == "agent"
        assert page.locator("#view").evaluate("view => view.scrollWidth <= view.clientWidth")


def test_staff_sign_in_through_an_identity_provider(serve, new_page):
    with identity_provider() as provider, serve(port=free_port(), **provider.settings) as client:
        provider.claims, page = {"sub": "bo", "email": "bo@tea.example"}, new_page()
        page.goto(str(client.base_url.join("/console#/gaps")))
        page.get_by_role("link", name="company account").click()
        expect(page.get_by_role("alert")).to_contain_text("not on the staff")
        staff(client, "staff", {"name": "Bo", "role": "agent", "email": "bo@tea.example"}, 201)
        page.get_by_role("link", name="company account").click()
        expect(page.get_by_role("heading", name="Gaps")).to_be_visible()
        expect(page.get_by_role("link", name=re.compile("Teach|Settings"))).to_have_count(0)
        session = {"Authorization": f"Bearer {page.evaluate('sessionStorage[`staff key`]')}"}
        assert client.get("/v1/audit", headers=session).status_code == 403
        button(page, "Sign out Bo").click()
        expect(page.get_by_label("Staff key")).to_be_visible()
        assert client.get("/v1/me", headers=session).status_code == 401


def test_on_a_phone_back_closes_the_chat_and_an_address_can_be_corrected(shop, host):
    client, page = shop(viewport={"width": 375, "height": 700})
    button(page, "Talk to a person").click()
    for address in ("typo@mail.example", "pat@mail.example"):
        page.locator("#email").fill(address)
        page.keyboard.press("Enter")
        expect(page.get_by_role("log")).to_contain_text(address)
        button(page, "Change email").click()
    assert staff(client, "tickets")["items"][0]["email"] == "pat@mail.example"
    page.go_back()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert page.url.startswith(host.url)


def test_an_unlisted_site_is_named_to_staff_and_the_customer_is_told(client, host, new_page):
    host.server, page = str(client.base_url).rstrip("/"), new_page()
    page.goto(host.url)
    button(page, "Chat with us").click()
    ask(page, "Hello")
    expect(page.get_by_role("status")).to_have_text("The chat isn't set up for this site.")
    assert f"{host.url} tried to use the chat" in staff(client, "reports/notices")["items"][0]["text"]
