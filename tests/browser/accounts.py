"""Signing up and in from the table, as a player would."""

from tests.accounts.visitor import PASSWORD

MENU = "Menu"


def follow_menu(tab, link):
    tab.button(MENU).click()
    tab.page.locator("#site-dialog").get_by_role("link", name=link).click()


def enter(tab, way, name):
    """`way` is "Sign up" or "Sign in"."""
    follow_menu(tab, way)
    tab.page.get_by_label("Name").fill(name)
    tab.page.get_by_label("Password").fill(PASSWORD)
    tab.button(way).click()
    return tab.connected()


def switch(tab, name, is_on=True):
    tab.button("Settings").click()
    with tab.page.expect_response("**/preferences"):
        tab.page.get_by_role("switch", name=name).set_checked(is_on)
    tab.press("Escape")
