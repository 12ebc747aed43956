import sqlite3
from contextlib import closing

import httpx
import pytest
from django.template.loader import render_to_string

from tests.support.client import Player
from tests.support.cookies import name_of


def get(server, path):
    return httpx.get(server.url + path, trust_env=False, verify=False)


def test_a_crawler_writes_nothing(server):
    game = Player(server).new_game()
    with closing(sqlite3.connect(server.data_dir / "freecell.db")) as database:
        # This number changes whenever any other connection commits.
        before = database.execute("PRAGMA data_version").fetchone()
        for page in "/", "/deal/617", "/deal/-1?difficulty=hard", f"/games/{game}":
            response = get(server, page)
            assert response.status_code == 200
            assert list(response.cookies) == [name_of(response.cookies, "csrf")]
        assert database.execute("PRAGMA data_version").fetchone() == before


@pytest.mark.parametrize("text", ["0", str(2**33), "-3", "six", "1/2", "<script>", "9" * 40])
def test_a_bad_number_gets_the_range_and_no_board(server, text):
    response = get(server, f"/deal/{text}")
    assert response.status_code == 404
    assert "8,589,934,591" in response.text
    assert 'id="board"' not in response.text
    assert "<script>" not in response.text


def test_a_bad_difficulty_is_named(server):
    response = get(server, "/deal/617?difficulty=cruel")
    assert response.status_code == 404
    assert "“cruel” is not a difficulty" in response.text


@pytest.mark.parametrize("path", ["/games/unknown", "/games/%00", "/nowhere"])
def test_an_unknown_address_leads_back_to_the_table(server, path):
    response = get(server, path)
    assert response.status_code == 404
    assert 'href="/">Play FreeCell' in response.text


def test_the_error_page_needs_no_request(settings):
    plain = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
    settings.STORAGES = {"staticfiles": plain}
    assert "Something went wrong" in render_to_string("500.html")
