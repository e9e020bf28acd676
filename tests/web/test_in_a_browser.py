import gzip

import pytest
from playwright.sync_api import expect

from tests.helpers import chat, staff
from tests.web.pages import ask, assert_accessible, button

COVERED = "How much is delivery to Malta?"
MARKUP = "<img src=x onerror=\"document.title='run'\"><b>bold</b>"


def test_a_customer_reaches_a_person_and_gets_the_reply(shop, console):
    client, customer = shop()
    desk = console(client)
    ask(customer, COVERED)
    customer.get_by_text("Source [1]: Delivery › Prices").click()
    expect(customer.locator("blockquote")).to_have_text(
        "Country: Malta Price: €9.10 Time: 5 days", use_inner_text=True
    )
    expect(customer.get_by_text("In force since 1 March 2020")).to_be_visible()
    expect(customer.get_by_role("link", name="Open the page")).to_have_attribute(
        "href", "https://tea.example/delivery"
    )
    button(customer, "Not helpful").click()
    expect(button(customer, "Not helpful")).to_have_attribute("aria-pressed", "true")

    button(customer, "Talk to a person").click()
    customer.get_by_label("Your email").fill("eva@mail.example")
    assert_accessible(customer)
    button(customer, "Save").click()
    expect(customer.get_by_label("Your email")).to_be_hidden()

    desk.get_by_role("alert").get_by_role("link", name="New ticket").click()
    button(desk, "Claim").click()
    expect(
        desk.get_by_text("Claimed by Ana · The assistant answers until you reply · eva@mail.example")
    ).to_be_visible()
    button(desk, "Use this reply").click()
    assert_accessible(desk)
    colleague = console(client, "Luis")
    colleague.get_by_role("link", name=COVERED).click()
    expect(button(colleague, "Send reply")).to_be_disabled()
    button(desk, "Send reply").click()
    expect(customer.locator(".staff")).to_contain_text("Source [1]: Delivery › Prices")
    expect(customer.get_by_text("You are talking to our team")).to_be_visible()

    customer.get_by_label("Your message").fill("Thank you, Ana")
    customer.reload()
    customer.get_by_label("Your message").press("Enter")
    expect(desk.get_by_role("log")).to_contain_text("Thank you, Ana")
    desk.once("dialog", lambda question: question.accept())
    button(desk, "Resolve").click()
    expect(customer.get_by_role("log")).to_contain_text("closed this request")
    expect(customer.locator(".user")).to_have_count(2)
    expect(button(customer, "Not helpful")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("fault", ["offline", "reply lost", "rate limit"])
def test_a_message_is_neither_lost_nor_doubled(shop, host, fault):
    client, page = shop()

    def fail(route):
        if fault == "rate limit":
            cors = {"Access-Control-Allow-Origin": host.url, "Access-Control-Expose-Headers": "Retry-After"}
            return route.fulfill(status=429, headers={"Retry-After": "30", **cors})
        if fault == "reply lost":
            route.fetch()
        return route.abort()

    page.route("**/v1/chat/stream", fail)
    ask(page, COVERED)
    ask(page, "and to Norway?")
    expect(page.get_by_role("status")).to_contain_text("is kept")
    page.unroute_all(behavior="wait")
    page.reload()
    expect(page.locator(".assistant .bubble").last).to_contain_text("€11.80")
    expect(page.locator(".user .bubble")).to_have_text([COVERED, "and to Norway?"])
    summary = staff(client, "reports/summary")
    assert (summary["conversations"], summary["replies"]) == (1, {"answered": 2})


def test_a_request_for_a_person_outlasts_a_fault_and_a_second_window(shop, host):
    client, page = shop()
    other = page.context.new_page()
    other.goto(host.url)
    page.route("**/handoff", lambda route: route.abort())
    button(page, "Talk to a person").click()
    expect(page.get_by_role("status")).to_contain_text("is kept")
    page.unroute_all(behavior="wait")
    expect(other.get_by_label("Your email")).to_be_visible()
    button(other, "Close the chat").click()
    ask(page, COVERED)
    expect(page.get_by_role("log")).to_contain_text("€9.10")
    assert (staff(client, "reports/summary")["conversations"], len(staff(client, "tickets")["items"])) == (
        1,
        1,
    )


def test_two_windows_that_send_one_request_for_a_person_open_one_ticket(shop, host):
    client, page = shop()
    held = []
    page.route("**/v1/conversations", lambda route: held.append(route))
    with page.expect_request("**/v1/conversations"):
        button(page, "Talk to a person").click()
    other = page.context.new_page()
    other.goto(host.url)
    expect(other.get_by_label("Your email")).to_be_visible()
    with page.expect_response(lambda response: response.url.endswith("/handoff")):
        held[0].continue_()
    assert len(staff(client, "tickets")["items"]) == 1
    assert staff(client, "reports/summary")["conversations"] == 1


def test_in_staff_mode_only_staff_see_the_chat(shop, console):
    client, page = shop(mode="staff")
    desk = console(client)
    desk.get_by_role("link", name="Try the chat").click()
    button(desk, "Chat with us").click()
    ask(desk, COVERED)
    expect(desk.get_by_role("log")).to_contain_text("€9.10")
    expect(page.locator("nova-assistant")).to_have_count(0)


def test_it_sends_again_by_itself_after_the_rate_limit(shop):
    _, page = shop(rate_limit="1/3 seconds")
    ask(page, "hello")
    ask(page, COVERED)
    expect(page.locator(".assistant .bubble").last).to_contain_text("€9.10")


def test_everybodys_text_stays_text(shop, console, kb):
    (kb / "mugs.txt").write_text(f"Our mugs are dishwasher safe {MARKUP}.")
    client, page = shop(options='data-name="&lt;b&gt;Tea&lt;/b&gt;" data-privacy-url="javascript:void(0)"')
    ask(page, "Are your mugs dishwasher safe?")
    expect(page.locator(".assistant .bubble").last).to_contain_text(MARKUP)
    ask(page, f"I want to speak to a person {MARKUP}")
    button(page, "Talk to a person").click()
    expect(page.get_by_label("Your email")).to_be_visible()
    desk = console(client, "<b>Ana</b>")
    desk.locator(".queue a").click()
    desk.get_by_label("Reply to the customer").fill(MARKUP)
    button(desk, "Send reply").click()
    expect(page.locator(".staff .bubble")).to_have_text(MARKUP)
    expect(desk.locator(".staff .bubble")).to_have_text(MARKUP)
    assert [p.locator("img, b, a[href^=javascript]").count() for p in (page, desk)] == [0, 0]


def test_it_is_configurable_and_works_by_keyboard_at_phone_width(shop):
    options = 'data-language="es" data-name="Té Ltd" data-greeting="¡Buenas!" data-colour="#ffd400"'
    client, page = shop(options, {"width": 320, "height": 560})
    panel = page.get_by_role("dialog", name="Té Ltd")
    expect(panel).to_contain_text("¡Buenas!")
    assert panel.bounding_box() == {"x": 0, "y": 0, "width": 320, "height": 560}
    expect(page.locator("header")).to_have_css("background-color", "rgb(255, 212, 0)")
    expect(page.locator(".bubble")).to_have_css("font-size", "15px")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("log")).to_contain_text("Por supuesto")
    assert_accessible(page)
    assert client.get(page.get_by_role("link", name="Aviso de privacidad").get_attribute("href")).is_success
    page.keyboard.press("Escape")
    expect(button(page, "Habla con nosotros")).to_be_focused()


def test_a_draft_reaches_the_customer_once_staff_send_it(shop, console):
    client, page = shop(mode="draft")
    ask(page, COVERED)
    expect(page.get_by_role("status")).to_have_text("Someone on our team will reply here.")
    desk = console(client)
    desk.get_by_role("link", name=COVERED).click()
    assert_accessible(desk)
    expect(page.get_by_role("log")).not_to_contain_text("€9.10")
    button(desk, "Send").click()
    expect(page.get_by_role("log")).to_contain_text("€9.10")


def test_the_other_sections_of_the_console(client, console):
    chat(client, COVERED)
    chat(client, "Do you sell coffee grinders?")
    desk = console(client)

    desk.get_by_role("link", name="Playground").click()
    desk.get_by_label("Ask as a customer").fill(COVERED)
    button(desk, "Ask").click()
    expect(desk.get_by_role("group", name="Passages")).to_contain_text("€9.10")
    assert_accessible(desk)

    desk.get_by_role("link", name="Gaps").click()
    expect(desk.get_by_role("group", name="Gaps")).to_contain_text("coffee grinders")
    assert_accessible(desk)

    desk.get_by_role("link", name="Review").click()
    button(desk, "Right").first.click()
    button(desk, "Make an eval case").first.click()
    expect(button(desk, "Added to the eval cases")).to_be_visible()
    assert_accessible(desk)

    desk.get_by_role("link", name="Dashboard").click()
    expect(desk.get_by_role("img", name="Conversations by day").locator("rect")).to_have_count(2)
    assert_accessible(desk)
    with desk.expect_download() as download:
        button(desk, "Export CSV").click()
    assert download.value.path().read_text("utf-8-sig").startswith("day,conversations")


def test_the_widget_is_small(client):
    assert len(gzip.compress(client.get("/widget.js").content)) < 15_000
