import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape, strip_tags

from accounts.models import User
from curation.published import published_deals
from curation.starter_collections import load_starter_collections
from games.domain.difficulties import RELAXED
from leaderboard import moderation
from tests.support.results import account, add_result, browser_of

pytestmark = pytest.mark.django_db


def names(path, client=None):
    rows = (client or browser_of()).get(path).text.partition('id="leaderboard-rows"')[2]
    return re.findall("<bdi>(.*?)</bdi>", rows)


def link(response, label):
    return unescape(re.search(rf'href="([^"]*)"[^>]*>{label}</a>', response.text)[1])


def replays(response):
    return re.findall(r'href="/games/(\w+)/replay"', response.text.split('id="history"')[-1])


def figures(response):
    cards = re.findall(r'data-difficulty="(\w+)"(.*?)\n  </div>', response.text, re.S)
    return {key: dict(re.findall(r'data-figure="(\w+)">(.*?)<', card)) for key, card in cards}


def queries(client, path):
    with CaptureQueriesContext(connection) as captured:
        assert client.get(path).status_code == 200
    return len(captured)


def test_each_filter_chooses_its_board():
    add_result(account("player1"), 1000, "relaxed", moves=80, elapsed_ms=200_000, days_ago=8)
    add_result(account("player2"), 2, "relaxed", moves=70, hints=1)
    add_result(retrier := account("player3"), 3, "relaxed", won=False)
    add_result(retrier, 3, "relaxed")
    expected = {
        "": "13",
        "by=time": "31",
        "wins=first": "1",
        "wins=all": "213",
        "period=today": "3",
        "period=week&wins=all": "23",
        "deal=%231,000": "1",
    }
    for query, order in expected.items():
        assert names(f"/leaderboards/relaxed?{query}") == [f"player{n}" for n in order], query
    everyone = browser_of().get("/leaderboards/relaxed?wins=all").text
    assert everyone.count("Hint or replay used") == 1
    assert "Fewest moves, then the shorter time" in everyone
    assert "First place is free" in browser_of().get("/leaderboards/", follow=True).text


def test_links_keep_the_choices_that_still_apply():
    response = browser_of().get("/leaderboards/relaxed?by=time&wins=all&deal=7&start=50")
    assert link(response, "Standard") == "/leaderboards/standard?by=time&deal=7&wins=all"
    assert link(response, "3 Hard") == "/leaderboards/hard?deal=7&wins=all"
    assert link(response, "Today") == "/leaderboards/relaxed?by=time&period=today&wins=all"
    assert "does not go down that far" in response.text


def test_a_private_row_links_only_for_its_player():
    private = add_result(owner := account(private_games=True))
    public = add_result(account("player2"), score=1)
    for path in "/leaderboards/easy", "/leaderboards/easy/rows":
        assert replays(browser_of().get(path)) == [public]
        assert replays(browser_of(owner).get(path)) == [private, public]


def test_your_row_is_pinned_on_every_page_at_no_more_queries():
    add_result(last := account("player0"), score=1)
    client, path = browser_of(last), "/leaderboards/easy"
    few = queries(client, path)
    for number in range(1, 53):
        add_result(best := account(f"player{number}"), score=1000 + number)
    assert queries(client, path) == few
    assert names(path, client)[49:] == ["player3", "player0"]
    assert '<tr class="you"><td class="rank">53<' in client.get(path).text
    second = link(client.get(path), "Next")
    assert names(second, client) == ["player2", "player1", "player0"]
    assert names(second, browser_of(best)) == ["player52", "player2", "player1", "player0"]
    assert "data-socket" not in client.get(second).text
    assert "Guests are not ranked" not in client.get(path).text
    assert "Guests are not ranked" in browser_of().get(path).text


@pytest.mark.parametrize("name", ["<img src=x>'\"", "\N{RIGHT-TO-LEFT OVERRIDE}1reyalp", "w" * 150])
def test_names_are_only_text(name):
    add_result(player := account(name))
    assert names("/leaderboards/easy") == [escape(name)]
    assert f"<h1><bdi>{escape(name)}</bdi></h1>" in browser_of(player).get("/profile").text


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/leaderboards/nope", 404, "is not a difficulty"),
        ("/leaderboards/easy?deal=<b>%00", 400, "is not a deal"),
        ("/leaderboards/easy?by=time", 400, "ranked by score"),
        ("/leaderboards/easy?deal=1&period=week", 400, "for all time"),
        ("/leaderboards/easy?wins=some", 400, "does not exist"),
        ("/leaderboards/easy?start=" + "9" * 30, 400, "does not exist"),
        ("/leaderboards/easy/rows?start=x", 400, "does not exist"),
        ("/profile?deal=<b>", 400, "is not a deal"),
        ("/profile?outcome=x&chart=x", 400, "does not exist"),
    ],
)
def test_a_bad_query_gets_a_message(path, status, words):
    response = browser_of(account()).get(path)
    assert response.status_code == status
    assert words in response.text
    assert "<b>" not in response.text


def test_the_profile_has_records_progress_and_a_history():
    load_starter_collections()
    player, deals = account(), published_deals(RELAXED)
    lost = add_result(player, deals[0], "relaxed", won=False, undos=4)
    clean = add_result(player, deals[0], "relaxed", moves=100)
    first = add_result(player, deals[1], "relaxed", moves=80)
    helped = add_result(player, 7, hints=2)
    add_result(account("player2"))
    client = browser_of(player)
    response = client.get("/profile")
    assert figures(response)["relaxed"] == {
        "win_rate": "67%",
        "streak": "2",
        "best_moves": "80",
        "best_elapsed_ms": "1:40",
        "undos": "4",
    }
    assert response.text.count("<progress") == 1  # no bar for a collection with no win
    assert f"2 of {len(deals)} won" in response.text
    worse, better = response.context["chart"].points
    assert (worse.figure, better.figure, better.y < worse.y) == ("100", "80", True)
    assert client.get("/profile?chart=easy").context["chart"].measure == "Score"
    assert replays(response) == [helped, first, clean, lost]
    grades = re.findall("<b>Won</b><small>(.*?)<", response.text)
    assert grades == ["Hint or replay used", "Unaided, first try", "Unaided"]
    assert replays(client.get("/profile?difficulty=relaxed&outcome=won")) == [first, clean]
    assert "None of your games match" in client.get("/profile?deal=99").text


@pytest.mark.parametrize("path", ["/profile", "/profile/records"])
def test_records_begin_as_an_invitation_and_show_only_what_was_played(path):
    client = browser_of(player := account())
    newcomer = client.get(path).text
    assert ("Finish a game" in newcomer, "<table" in newcomer) == (True, False)
    add_result(player, difficulty="hard", won=False)
    assert figures(client.get(path)) == {"hard": {"win_rate": "0%", "streak": "0"}}


def test_no_page_of_records_says_clean_or_board():
    add_result(player := account(), hints=1)
    add_result(player, 2)
    for path in "/profile", "/leaderboards/easy?wins=all", "/leaderboards/hard", "/games/":
        words = strip_tags(browser_of(player).get(path).text.partition("<main")[2])
        assert not re.findall(r"(?i)\b(?:clean|boards?|(?:as|with) help)\b", words), path


def test_a_banned_player_is_told_so_and_still_sees_what_is_struck_and_held():
    moderation.rule_on([add_result(player := account())], "struck", None)
    add_result(player, 2, too_fast=True)
    client, ban = browser_of(player), "taken you off the leaderboards"
    assert ban not in client.get("/profile").text + client.get("/leaderboards/easy").text
    moderation.ban(player.pk, "A script", None)
    page = client.get("/profile").text
    assert [words in page for words in (ban, "Struck from", "Held for")] == [True] * 3
    assert "A script" not in page
    assert ban in client.get("/leaderboards/easy").text


def test_the_profiles_dates_name_their_zone():
    add_result(player := account())
    assert browser_of(player).get("/profile").text.count(" UTC</time>") == 2


def test_the_profile_pages_at_no_more_queries():
    oldest = add_result(player := account())
    client = browser_of(player)
    few = queries(client, "/profile")
    for deal in range(2, 27):
        add_result(player, deal)
    assert queries(client, "/profile") == few
    assert replays(client.get(link(client.get("/profile"), "Next"))) == [oldest]


def test_a_stranger_has_no_profile_until_they_are_a_guest():
    client = browser_of()
    assert "Finish a game" in client.get("/profile").text
    assert not User.objects.exists()
    guest = account("guest-1", is_guest=True)
    session = client.session
    session["guest_id"] = guest.pk
    session.save()
    client.cookies["sessionid"] = session.session_key
    game = add_result(guest)
    response = client.get("/profile")
    assert replays(response) == [game]
    assert "Guests are not ranked" in response.text
