"""The sample office's inbox can be cleared by keyboard alone, and with one thumb on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.office import assert_usable, choose_password, go_to, press

pytestmark = pytest.mark.browser

PHONE = {"width": 375, "height": 667}


def sign_in(office, **options):
    assert office.run("demo").returncode == 0
    office.start()
    page = office.visitor(office.printed_link("Olive Hartley"), **options)
    choose_password(page)
    expect(page.get_by_text("Sample office.")).to_be_visible()
    return page


def test_on_a_phone_in_the_dark(office):
    page = sign_in(office, viewport=PHONE, has_touch=True, color_scheme="dark")
    for section in ("Staff", "Work", "Lists", "Ledger", "Packs", "Settings", "Inbox"):
        go_to(page, section)
        assert_usable(page)

    for _ in range(2):
        press(page, "Review")
        assert_usable(page)
        approve = page.get_by_role("button", name="Approve")
        box = approve.bounding_box()
        assert box["height"] >= 44
        assert PHONE["height"] * 2 / 3 < box["y"] < PHONE["height"] - box["height"]
        approve.tap()
    expect(page.get_by_text("No requests are waiting")).to_be_visible()


def test_by_keyboard(office):
    page = sign_in(office)

    def reach(words, key="Enter"):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.textContent.trim()").startswith(words):
                return page.keyboard.press(key)
        pytest.fail(f"Tab never reached “{words}”.")

    for words, then in (("Inbox", "Review"), ("Review", "Approve")):
        reach(words)
        page.get_by_text(then).first.wait_for()
    reach("Skip to the decision")
    reach("Approve")
    expect(page.get_by_role("status")).to_contain_text("Approved: Add 9 rows")


def test_a_problem_at_the_foot_of_a_long_page_is_brought_into_view(office):
    page = sign_in(office, viewport=PHONE)
    page.goto("/settings/signing-key/")
    password = page.get_by_label("Your password")
    password.fill("not my password")
    press(page, "Sign and change the key")

    expect(page.get_by_text("That is not your password")).to_be_in_viewport()
    expect(password).to_be_focused()
