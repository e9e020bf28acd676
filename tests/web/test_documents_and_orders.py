from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests import sites
from tests.files import pdf
from tests.helpers import chat


def assert_accessible(page):
    assert [violation["id"] for violation in Axe().run(page).response["violations"]] == []


def test_staff_upload_delete_and_restore_a_document_and_answer_a_gap(client, console):
    page = console(client)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("link", name="Documents").click()
    file = {
        "name": "catas #1 ñ.pdf",
        "mimeType": "application/pdf",
        "buffer": pdf("Tea tastings are on Fridays."),
    }
    page.get_by_label("PDF, Word").set_input_files([file, {**file, "name": "bad.pdf", "buffer": b"x"}])
    page.get_by_label("Who may see it").select_option("customers")
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_text("bad.pdf: the file is damaged")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name=file["name"], exact=True).click()
    expect(page.get_by_text("Tea tastings are on Fridays.")).to_be_visible()
    page.get_by_label("Last day in force").fill("2020-01-01")
    page.get_by_role("button", name="Save settings").click()
    expect(page.locator(".stack .tag", has_text="expired")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("Deleted · Ana")).to_be_visible()
    page.get_by_role("button", name="Restore").last.click()
    expect(page.get_by_text("Restored · Ana")).to_be_visible()
    assert chat(client, "When are the tea tastings?")["citations"][0]["document"] == file["name"]

    chat(client, "Do you have a car park?")
    page.get_by_role("link", name="Gaps").click()
    page.get_by_role("button", name="Write an answer").click()
    page.get_by_label("The answer").fill("There are six free spaces behind the shop.")
    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_text("Published as")).to_be_visible()
    assert "six free spaces" in chat(client, "Do you have a car park?")["answer"]


def test_a_return_goes_from_the_widget_to_staff_and_back(shop, console):
    client, customer = shop(orders="demo")
    for message, expected in [
        ("I want to return order NM-10235, ana.garcia@example.com", "unused, used, or faulty"),
        ("faulty", "Shall I send"),
        ("yes", "needs their approval"),
    ]:
        customer.get_by_role("textbox").fill(message)
        customer.keyboard.press("Enter")
        expect(customer.get_by_text(expected)).to_be_visible()
    page = console(client)
    page.get_by_role("link", name="Approvals").click()
    expect(page.get_by_role("button", name="Approve")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Approve").dblclick()
    expect(customer.get_by_text("Its reference is RET-")).to_have_count(1)
    page.get_by_role("link", name="Audit").click()
    expect(page.get_by_text("return: created")).to_have_count(1)


def test_an_order_is_a_card_and_its_choices_are_buttons(shop, console):
    client, customer = shop(orders="demo")

    def say(message):
        customer.get_by_role("textbox").fill(message)
        customer.keyboard.press("Enter")

    say("Where is my order NM-60304? hugo.marin@example.com")
    link = customer.get_by_role("group", name="NM-60304").get_by_role("link", name="Track the parcel")
    expect(link).to_have_attribute("href", "https://track.rapido.example/RP50917264ES")
    say("I want to return something from NM-60303")
    for label in ("Tower fan", "Faulty", "2"):
        customer.get_by_role("button", name=label, exact=True).click()
    expect(customer.get_by_text("2 × Tower fan, faulty")).to_be_visible()
    assert_accessible(customer)
    customer.get_by_role("button", name="No", exact=True).click()
    expect(customer.get_by_text("nothing has been requested")).to_be_visible()
    say("Cancel order NM-60301")
    customer.get_by_role("button", name="Yes", exact=True).click()
    page = console(client)
    page.get_by_role("link", name="Approvals").click()
    expect(page.get_by_role("heading", name="Cancel order NM-60301")).to_be_visible()
    page.get_by_label("for the customer").fill("Your refund is on its way.")
    page.get_by_role("button", name="Approve").click()
    expect(customer.get_by_text("Your refund is on its way.")).to_be_visible()


def test_from_pasting_an_address_to_a_cited_answer_with_a_working_link(shop, console):
    client, customer = shop(source_private_hosts="127.0.0.1")
    wrapping = (
        '<h2 id=cost>Price</h2><p>Gift wrapping costs €3.40 a parcel. <a href="papers">See the papers</a>.'
    )
    pages = {
        "/help/": sites.links("wrapping", "gone"),
        "/help/wrapping": sites.page("Gift wrapping", wrapping),
        "/help/papers": sites.page("Papers", "<p>They are red or green."),
    }
    with sites.running_site(pages) as site:
        desk = console(client)
        desk.get_by_role("link", name="Documents").click()
        desk.get_by_label("The address of your help pages").fill(f"{site.url}/help/")
        desk.get_by_role("button", name="Import").click()
        expect(desk.get_by_text("2 pages served. Last tried")).to_be_visible()
        desk.get_by_text("Pages left out").click()
        expect(desk.get_by_text("the site answered 404")).to_be_visible()

        customer.get_by_role("textbox").fill("How much is gift wrapping?")
        customer.keyboard.press("Enter")
        expect(customer.locator(f"a[href='{site.url}/help/wrapping#cost']")).to_have_count(1)
        with customer.expect_popup() as opened:
            customer.get_by_role("link", name="See the papers").click()
        expect(opened.value.get_by_text("They are red or green.")).to_be_visible()
