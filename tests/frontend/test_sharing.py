from html.parser import HTMLParser
from io import BytesIO

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from accounts.models import User
from curation.models import RatedDeal
from frontend.sharing.picture import picture
from games.models import Help
from games.rules.deals import deal
from games.store.following import regrading
from leaderboard.models import Ban, Result, Ruling
from tests.support.pastes import MID_GAME
from tests.support.results import account, add_result, browser_of

pytestmark = pytest.mark.django_db


def preview_of(path, client=None):
    tags = {}

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attrs):
            if name := dict(attrs).get("property"):
                tags[name.removeprefix("og:")] = dict(attrs)["content"]

    Reader().feed((client or browser_of()).get(path).text)
    return tags


def listed(section):
    return [line["game"].id for line in browser_of().get("/games/").context[section]]


def test_a_deal_unfurls_with_a_picture_of_its_layout():
    tags = preview_of("/deal/617?difficulty=hard")
    assert tags["title"] == "FreeCell deal #617 · Hard"
    assert tags["image"] == "http://localhost/deal/617/picture.png?difficulty=hard"
    response = browser_of().get(tags["image"])
    assert response.content == picture(deal(617, 3), 617) != picture(deal(617), 617)
    image = Image.open(BytesIO(response.content))
    assert (image.format, image.size) == ("PNG", (1200, 630))
    assert "public" in response["Cache-Control"]
    again = browser_of().get(tags["image"], headers={"If-None-Match": response["ETag"]})
    assert again.status_code == 304


@pytest.mark.parametrize("path", ["deal/0", "deal/x", "games/nothing"])
def test_there_is_no_picture_of_nothing(path):
    assert browser_of().get(f"/{path}/picture.png").status_code == 404


def test_a_finished_game_unfurls_with_its_player_and_result():
    name = '"><b>player'
    game = add_result(account(name), deal=617, moves=88)
    assert preview_of(f"/games/{game}")["description"].startswith(f"Won by {name} in 88 moves.")


def test_a_crawler_sees_a_pasted_board_and_writes_nothing(guest):
    game = guest.post("imports", solution=MID_GAME).json()["id"]
    with CaptureQueriesContext(connection) as queries:
        tags = preview_of(f"/games/{game}")
        responses = [browser_of().get(path) for path in (tags["image"], "/games/", "/import")]
    assert tags["title"] == "A pasted FreeCell board · Unranked"
    assert tags["description"].startswith("Imported by a guest.")
    assert Image.open(BytesIO(responses[0].content)).size == (1200, 630)
    assert not any(settings.SESSION_COOKIE_NAME in response.cookies for response in responses)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_a_game_made_private_gives_nothing_away(guest):
    game = guest.post("games", deal=617).json()["id"]
    seen = browser_of().get(f"/games/{game}/picture.png")
    assert seen.content == picture(deal(617), 617)
    assert seen["Cache-Control"] == "no-cache"
    User.objects.update(private_games=True)
    for path in (f"/games/{game}", f"/games/{game}/replay"):
        assert preview_of(path) == {}
    again = browser_of().get(f"/games/{game}/picture.png", headers={"If-None-Match": seen["ETag"]})
    assert again.status_code == 404


def test_the_list_begins_with_an_invitation():
    assert "No replays yet" in browser_of().get("/games/").text


def test_recent_games_are_public_and_newest_first():
    older = add_result(account("<i>player"), days_ago=2)
    newer = add_result(account("guest-name", is_guest=True), won=False, days_ago=1)
    add_result(account("unseen", private_games=True))
    assert listed("recent") == [newer, older]
    page = browser_of().get("/games/").text
    assert f'href="/games/{older}/replay"' in page
    assert 'href="/players/%3Ci%3Eplayer"><bdi>&lt;i&gt;player</bdi>' in page
    assert "Given up by a guest" in page
    assert "guest-name" not in page
    assert "unseen<" not in page


def test_only_clean_public_unmoderated_wins_are_notable():
    RatedDeal.objects.update_or_create(number=1, defaults={"par": 80})
    names = "fair", "over", "hinted", "helped", "held", "struck", "banned"
    players = {name: account(name) for name in names}
    players["private"] = account("private", private_games=True)
    figures = {
        "fair": {"moves": 80, "elapsed_ms": 150_000},
        "over": {"moves": 81, "elapsed_ms": 140_000},
        "hinted": {"hints": 1},
        "held": {"too_fast": True},
    }
    games = {
        name: add_result(player, 1, "standard", **{"moves": 70} | figures.get(name, {}))
        for name, player in players.items()
    }
    before = Result.objects.earliest("finished_at").finished_at
    Help.objects.create(player=players["helped"], layout=1, at=before)
    Ruling.objects.create(game_id=games["struck"], verdict="struck")
    Ban.objects.create(player=players["banned"])
    list(regrading([player.pk for player in players.values()]))
    assert listed("best") == [games["fair"], games["over"]]
    assert listed("at_par") == [games["fair"]]


def test_more_games_take_no_more_queries():
    def queries_after_adding(numbers):
        for number in numbers:
            RatedDeal.objects.update_or_create(number=number, defaults={"par": 90})
            add_result(account(f"player{number}"), number, "standard")
        with CaptureQueriesContext(connection) as queries:
            assert listed("at_par")
        return len(queries)

    assert queries_after_adding([1]) == queries_after_adding(range(2, 35))
    assert len(listed("recent")) == 30
