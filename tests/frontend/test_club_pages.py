"""What a club's pages show, and to whom."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from contests.dailies.days import planned_daily
from contests.models import Membership, Tournament
from contests.seals import store_contest
from tests.accounts.visitor import Visitor
from tests.support.games import StoredGame, play_at_once
from tests.support.ladder import winning_moves

NAME = "Tuesday <b>Club"
SHOWN_NAME = "Tuesday &lt;b&gt;Club"


def account(name):
    visitor = Visitor()
    visitor.user = User.objects.create(username=name, password="x")
    visitor.client.force_login(visitor.user)
    return visitor


@pytest.fixture
def organiser(store):
    return account("organiser")


@pytest.fixture
def club(organiser):
    made = organiser.api("clubs", {"name": NAME}).json()
    return made | {"path": f"/clubs/{made['id']}"}


def member_of(club, name="member"):
    visitor = account(name)
    visitor.api(f"clubs/{club['id']}/members", {"invitation": club["invitation"]})
    return visitor


def section(page, name):
    return re.search(f'<section id="{name}".*?</section>', page.text, re.DOTALL)[0]


def test_opening_an_invitation_joins_nothing_and_its_head_has_no_name(club):
    guests = User.objects.count()
    head, body = Visitor().get(club["invitation_url"]).text.split("</head>")
    assert "Tuesday" not in head
    assert "og:" not in head
    assert SHOWN_NAME in body
    assert (Membership.objects.count(), User.objects.count()) == (1, guests)


def test_an_old_invitation_says_only_that_it_no_longer_works(organiser, club):
    member = member_of(club)
    organiser.api(f"clubs/{club['id']}/invitation")
    page = Visitor().get(club["invitation_url"])
    assert page.status_code == 404
    assert "no longer works" in page.text
    assert "Tuesday" not in page.text
    assert member.get(club["invitation_url"]).url == club["path"]


@pytest.mark.parametrize("page", ["", "/members", "/weekly", "?board=nothing"])
def test_an_outsider_and_a_removed_member_see_a_club_that_does_not_exist(organiser, club, page):
    removed = member_of(club)
    row = Membership.objects.get(player=removed.user).pk
    organiser.api(f"clubs/{club['id']}/members/{row}", method="delete")
    for visitor in removed, account("outsider"), Visitor():
        real, unreal = (visitor.get(f"/clubs/{each}{page}") for each in (club["id"], "nothing"))
        assert real.status_code == unreal.status_code == 404
        assert real.text.replace(club["id"], "nothing") == unreal.text


def test_only_an_organiser_is_shown_the_invitation_and_the_tools(organiser, club):
    member = member_of(club)
    for page, tool in ("", "Hold a tournament"), ("/members", "Delete the club"):
        for visitor in organiser, member:
            text = visitor.get(club["path"] + page).text
            assert SHOWN_NAME in text
            assert (club["invitation"] in text) == (tool in text) == (visitor is organiser)
    assert member.get(f"{club['path']}/weekly").url == club["path"]


def test_a_board_ranks_members_alone(organiser, club):
    StoredGame(player=member_of(club, "insider").user).win()
    StoredGame(player=account("outsider").user).win()
    board = section(organiser.get(club["path"]), "boards")
    assert re.findall(r'"rank">(\d+)</td>.*?<bdi>(\w+)', board) == [("1", "insider")]


def test_the_daily_and_the_ladder_show_the_viewers_own_row(organiser, club, clock):
    daily = planned_daily(timezone.now().date(), "relaxed")
    daily.deal = 1
    store_contest(daily)
    organiser.api(f"contests/{daily.pk}/attempt")
    climb = organiser.api("ladder/4/game").json()
    play_at_once(climb["id"], winning_moves(climb))
    for board, words in ("daily", "Playing"), ("ladder", 'decides">1<'):
        rows = section(organiser.get(f"{club['path']}?board={board}"), "boards")
        assert re.findall(r'<tr class="you">.*?/players/(\w+)', rows) == ["organiser"]
        assert words in rows


def test_a_members_name_links_to_their_profile_unless_it_is_private(organiser, club):
    member_of(club, "open")
    User.objects.filter(pk=member_of(club, "shy").user.pk).update(private_games=True)
    members = section(organiser.get(f"{club['path']}/members"), "members")
    assert re.findall(r'href="/players/(\w+)', members) == ["organiser", "open"]


def test_every_link_among_the_boards_leads_to_a_table(organiser, club):
    for query in "?difficulty=relaxed", "?board=daily", "?board=ladder":
        links = re.findall(r'"pill" href="([^#]*)', organiser.get(club["path"] + query).text)
        assert len(links) > 5
        for link in links:
            assert organiser.get(club["path"] + link.replace("&amp;", "&")).status_code == 200


@pytest.mark.parametrize("query", ["difficulty=x", "daily=easy", "cells=9", "start=-1", "season=x"])
def test_a_table_that_does_not_exist_is_not_found(organiser, club, query):
    assert organiser.get(f"{club['path']}?{query}").status_code == 404


def test_past_tournaments_come_five_to_a_page_latest_first(organiser, club):
    for week in range(7):
        moment = timezone.now() - timedelta(weeks=week + 1)
        terms = {"club": club["id"], "deals": 1, "title": f"Week {week}"}
        made = organiser.api("tournaments", terms).json()["id"]
        Tournament.objects.filter(pk=made).update(opens_at=moment, closes_at=moment)
    first = section(organiser.get(club["path"]), "past")
    following = re.search(r'"next" href="([^#]*)', first)[1]
    second = section(organiser.get(club["path"] + following), "past")
    weeks = ["".join(re.findall(r"Week (\d)", page)) for page in (first, second)]
    assert weeks == ["01234", "56"]
