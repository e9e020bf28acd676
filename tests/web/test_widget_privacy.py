import pytest
from playwright.sync_api import expect

from tests.helpers import ANA, SECRET, staff, token
from tests.web.pages import ask, button

SET_TOKEN = "token => document.querySelector('script').dataset.customerToken = token"


def signed_in_as(email):
    return f'data-customer-token="{token(email)}"' if email else ""


@pytest.fixture
def anas_chat(shop):
    client, page = shop(signed_in_as(ANA), orders="demo", customer_token_secret=SECRET)
    ask(page, "Where is my order NM-10234?")
    expect(page.get_by_role("log")).to_contain_text("Order NM-10234")
    page.keyboard.insert_text("half a thought")
    return client, page


def assert_blank(page):
    expect(page.locator(".message")).to_have_count(1)
    expect(page.get_by_label("Your message")).to_have_value("")


@pytest.mark.parametrize("successor", [None, "carla.ruiz@example.com"])
@pytest.mark.parametrize("reloads", [True, False])
def test_a_signed_in_customers_chat_goes_when_they_do(anas_chat, host, successor, reloads):
    client, page = anas_chat
    host.options = signed_in_as(successor)
    page.reload() if reloads else page.evaluate(SET_TOKEN, token(successor) if successor else "")
    assert_blank(page)
    page.get_by_label("Your message").focus()
    ask(page, "hello")
    expect(page.locator(".assistant")).to_have_count(2)
    assert staff(client, "reports/summary")["conversations"] == 2
    page.reload()
    expect(page.locator(".user .bubble")).to_have_text(["hello"])


def test_it_goes_from_their_other_windows_too(anas_chat, host):
    _, page = anas_chat
    host.options = ""
    page.context.new_page().goto(host.url)
    page.bring_to_front()
    assert_blank(page)


def test_a_reply_that_arrives_after_they_sign_out_elsewhere_is_dropped(anas_chat, host):
    _, page = anas_chat
    held = []
    page.route("**/v1/chat/stream", lambda route: held.append(route))
    with page.expect_request("**/v1/chat/stream"):
        page.keyboard.press("Enter")
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    host.options = ""
    other = page.context.new_page()
    other.goto(host.url)
    held[0].continue_()
    assert_blank(page)
    other.reload()
    assert other.evaluate("JSON.parse(Object.values(localStorage)[0]).id") is None


def test_it_stays_through_a_renewed_or_a_late_token(anas_chat, host):
    _, page = anas_chat
    page.evaluate(SET_TOKEN, token(ANA.upper(), jti="renewed"))
    expect(page.get_by_label("Your message")).to_have_value("half a thought")
    host.options = ""
    page.reload()
    assert_blank(page)
    page.evaluate(SET_TOKEN, token(ANA))
    expect(page.get_by_role("log")).to_contain_text("Order NM-10234")


def test_the_bin_leaves_no_address_and_no_reply_in_flight(shop):
    client, page = shop()
    button(page, "Talk to a person").click()
    page.get_by_label("Your email").fill("eva@mail.example")
    held = []
    page.route("**/v1/chat/stream", lambda route: held.append((route, route.fetch())))
    page.get_by_label("Your message").fill("How much is delivery to Malta?")
    page.keyboard.press("Enter")
    while not held:
        page.wait_for_timeout(50)
    page.once("dialog", lambda question: question.accept())
    button(page, "Erase this conversation").click()
    expect(button(page, "Erase this conversation")).to_be_hidden()
    held[0][0].fulfill(response=held[0][1])
    page.wait_for_timeout(1500)
    assert_blank(page)
    expect(page.get_by_role("status")).to_have_text("")
    assert (page.get_by_label("Your email").input_value(), len(held)) == ("", 1)
    assert staff(client, "tickets")["items"] == []


def test_the_bin_says_that_it_cancels_a_waiting_return(shop):
    client, page = shop(orders="demo")
    for message in (f"I want to return order NM-10235, {ANA}", "faulty", "yes"):
        ask(page, message)
    expect(page.get_by_role("log")).to_contain_text("needs their approval")
    asked = []
    page.once("dialog", lambda question: (asked.append(question.message), question.dismiss()))
    with page.expect_event("dialog"):
        button(page, "Erase this conversation").click()
    assert ("cancels your request" in asked[0], len(staff(client, "approvals")["items"])) == (True, 1)


def test_no_address_is_asked_for_when_no_email_can_be_sent(shop):
    _, page = shop(smtp_url=None)
    button(page, "Talk to a person").click()
    expect(page.get_by_role("log")).to_contain_text("You'll get the reply here")
    expect(page.get_by_role("log")).not_to_contain_text("email")
    expect(page.get_by_label("Your email")).to_be_hidden()
