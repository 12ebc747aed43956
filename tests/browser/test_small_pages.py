"""The error and account pages that no other test takes to axe, and the bar that they share."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accounts import enter

FOR_STRANGERS = "sign-in", "reset", "reset/sent", "reset/1-key", "reset/done", "inactive"
FOR_ACCOUNTS = "email", "password", "delete", "sign-out"


@pytest.mark.parametrize(("theme", "size"), [("light", (360, 640)), ("dark", (640, 360))])
def test_they_pass_axe_and_fit_a_phone(device, theme, size):
    tab = device(size=size, color_scheme=theme, faulty_network=True)

    def check(*paths):
        for path in paths:
            tab.page.goto(path)
            check_this_page()

    def check_this_page():
        tab.expect_accessible()
        assert tab.page.evaluate("document.documentElement.scrollWidth") == size[0], tab.path

    check("/nowhere", *(f"/account/{page}" for page in FOR_STRANGERS))
    enter(tab.open("/"), "Sign up", f"small-{theme}".ljust(30, "W"))
    check("/admin/login/", *(f"/account/{page}" for page in FOR_ACCOUNTS))

    tab.page.context.clear_cookies(name=re.compile("_csrf$"))
    tab.button("Sign out").click()
    expect(tab.page.get_by_role("heading", name="That form has expired")).to_be_visible()
    check_this_page()
