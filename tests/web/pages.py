"""What the browser tests do on a page."""

from axe_playwright_python.sync_playwright import Axe


def ask(page, message):
    page.keyboard.insert_text(message)
    page.keyboard.press("Enter")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def assert_accessible(page):
    violations = Axe().run(page).response["violations"]
    serious = [violation for violation in violations if violation["impact"] in ("serious", "critical")]
    assert [(violation["id"], violation["nodes"][0]["html"]) for violation in serious] == []


def click_twice(page, target, gap_ms):
    """As a slow double click lands: on whatever is under the pointer by then."""
    target.hover()
    for wait in (gap_ms, 1000):
        page.mouse.down()
        page.mouse.up()
        page.wait_for_timeout(wait)
