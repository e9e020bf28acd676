import pytest
from playwright.sync_api import expect

from app.settings import DEMO
from tests.helpers import put
from tests.web.pages import ask, assert_accessible

DOCUMENTS = DEMO / "knowledge_base"
PHONE = {"width": 360, "height": 740}
STEPS = "how do i start a return"
WORKSHOPS = """# Tea workshops

You can book a tea workshop on <a href="https://tea.example/book">the booking page</a> or with
<a href="javascript:void(0)">the quick form</a>, and pay on [the same page](https://tea.example/book).
"""
SCROLLS_SIDEWAYS = "nodes => nodes.filter(n => n.scrollWidth > n.clientWidth).map(n => n.className)"


@pytest.fixture
def playground(serve, console):
    with serve(kb=DOCUMENTS) as client:
        page = console(client)
        page.get_by_role("link", name="Playground").click()
        page.get_by_label("Ask as a customer").focus()
        yield page


def test_steps_are_an_ordered_list_but_a_customers_own_text_is_not(shop):
    _, page = shop(kb=DOCUMENTS)
    ask(page, STEPS)
    expect(page.get_by_text("Source [1]")).to_be_visible()
    steps = page.locator(".assistant .bubble ol > li")
    expect(steps).to_have_count(4)
    assert steps.evaluate_all("items => items.map(item => item.value)") == [1, 2, 3, 4]
    expect(steps.first).to_have_text("Go to My Account > Orders and choose Return an item.")
    assert_accessible(page)

    ask(page, "1. a kettle\n2. a mug")
    expect(page.locator(".user .bubble").last).to_have_text("1. a kettle 2. a mug")
    expect(page.locator(".user li")).to_have_count(0)


def test_a_table_fits_a_phone_in_the_reply_and_in_its_source(shop):
    _, page = shop(viewport=PHONE, kb=DOCUMENTS)
    ask(page, "what does shipping cost")
    page.locator("details", has_text="Mainland Spain").first.locator("summary").click()
    for place in (".assistant .bubble", "details[open]"):
        table = page.locator(f"{place} table").first
        expect(table).to_be_visible()
        expect(table.locator("th").first).to_have_text("Zone")
        expect(table.locator("tr", has_text="Mainland Spain")).to_contain_text("€3.95")
        expect(table).not_to_contain_text("[")
    boxes = page.locator("html, .panel, .log, .bubble, details[open], blockquote, .table")
    assert boxes.evaluate_all(SCROLLS_SIDEWAYS) == []
    assert_accessible(page)


def test_a_suggestion_leads_to_a_cited_reply(shop):
    _, page = shop(kb=DOCUMENTS)
    ask(page, STEPS)
    suggestion = page.get_by_role("group", name="Related").get_by_role("button").first
    label = suggestion.inner_text()
    page.get_by_label("Your message").fill("half a thought")
    suggestion.click()
    expect(page.locator(".user .bubble").last).to_contain_text(label)
    expect(page.locator(".assistant").nth(2).locator("summary").first).to_contain_text(label)
    expect(page.locator(".assistant").nth(1).locator(".related")).to_be_hidden()
    expect(page.get_by_label("Your message")).to_be_focused()
    expect(page.get_by_label("Your message")).to_have_value("half a thought")


def test_a_pages_link_is_shown_once_and_a_script_is_not(shop):
    client, page = shop()
    put(client, "workshops.md", WORKSHOPS, audience="customers")
    ask(page, "How do I book a tea workshop?")
    links = page.get_by_role("group", name="Links").get_by_role("link")
    expect(links).to_have_text(["the booking page"])
    expect(links).to_have_attribute("href", "https://tea.example/book")
    expect(links).to_have_attribute("rel", "noopener noreferrer")
    expect(page.locator(".assistant .bubble").last).to_contain_text("the quick form")
    expect(page.locator("a[href^=javascript]")).to_have_count(0)
    assert_accessible(page)


def test_the_playground_shows_a_list_and_suggestions(playground):
    ask(playground, STEPS)
    expect(playground.locator(".assistant .bubble ol > li")).to_have_count(4)
    expect(playground.get_by_role("columnheader", name="Judge")).to_be_visible()
    assert_accessible(playground)

    suggestion = playground.get_by_role("group", name="Related").get_by_role("button").first
    label = suggestion.inner_text()
    suggestion.click()
    expect(playground.locator(".assistant").nth(1).locator("summary").first).to_contain_text(label)
    expect(playground.locator(".assistant").first.locator(".related")).to_have_count(0)
