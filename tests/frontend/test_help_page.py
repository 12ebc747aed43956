"""The help page keeps up with the menu, and its links lead somewhere."""

import re

import pytest

from frontend.templatetags.site_menu import MENU

pytestmark = pytest.mark.django_db


@pytest.fixture
def text(client):
    return client.get("/help").text.partition("<main")[2]


def test_help_links_to_every_feature_in_the_menu(text):
    features = {each.path for group in MENU.values() for each in group if not each.needs_account}
    pages = {path.partition("#")[0] for path in features}
    assert pages - set(re.findall(r'href="([^"#]+)', text)) == {"/", "/help"}


def test_the_contents_list_every_section_in_order(text):
    contents = text.partition("<nav")[2].partition("</nav>")[0]
    assert re.findall(r'href="#([\w-]+)', contents) == re.findall(r'<section id="([\w-]+)', text)
