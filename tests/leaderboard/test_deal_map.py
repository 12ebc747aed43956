import re

import pytest

from accounts.models import User
from games.domain.difficulties import DIFFICULTIES, EASY, HARD
from games.models import GameSummary
from games.rules.deals import LAST_DEAL
from leaderboard.deal_map import map_of
from tests.support.games import StoredGame
from tests.support.rest import refusal
from tests.support.results import account, add_result, browser_of

pytestmark = pytest.mark.django_db


def marks(player, difficulty=EASY):
    page = map_of(player.pk, difficulty, 1)
    return page.won, page.lost, page.open


def squares(response):
    return re.findall(r'class="square \w+" href="(.*?)".*? aria-label="(.*?)"', response.text)


def winner_of(*deals):
    player = account()
    for deal in deals:
        add_result(player, deal)
    return player


def test_a_win_outranks_an_open_game_which_outranks_a_loss(store):
    player = winner_of(1)
    for deal in 1, 2, 3:
        StoredGame(deal, player=player).play("1a").abandon()
    for deal in 1, 3:
        StoredGame(deal, player=player).play("1a")
    StoredGame(4, player=player).abandon()  # with no move, so it is not a loss
    add_result(account("player2"), 5)
    assert marks(player) == ([1], [2], [3])


def test_a_game_counts_on_the_map_with_as_many_cells_unless_it_is_an_import():
    player = account()
    add_result(player, 1, "relaxed")
    add_result(player, 2, "hard")
    GameSummary.objects.filter(pk=add_result(player, 3)).update(origin="import")
    GameSummary.objects.filter(pk=add_result(player, 4, "relaxed")).update(outcome="", counts=False)
    assert (marks(player), marks(player, HARD)) == (([1], [], []), ([2], [], []))


def test_the_map_opens_after_the_last_deals_played_in_order_whatever_came_since():
    page = map_of(winner_of(1, 2, 4, 599, 600, 70_412).pk, EASY)
    assert (page.first, page.last, page.next_in_order, page.first_not_won) == (601, 700, 601, 3)


def test_the_map_ends_at_the_last_deal():
    player = winner_of(LAST_DEAL - 1, LAST_DEAL)
    assert map_of(player.pk, EASY).next_in_order == 1
    response = browser_of(player).get("/deals?deal=8,589,934,591")
    assert squares(response)[-1] == (f"/deal/{LAST_DEAL}?difficulty=easy", "8,589,934,591, won")
    assert "Next hundred" not in response.text


def test_the_overview_counts_each_deal_once_in_ranges_that_grow_with_distance():
    player = winner_of(-1, 100, 100, 101, 1000, 1001, 1999, 70_412, LAST_DEAL)
    overview = map_of(player.pk, EASY, 150).overview
    assert [(each.first, each.last, each.first_tried, each.won) for each in overview] == [
        (1, 100, 100, 1),
        (101, 200, 101, 1),
        (901, 1000, 1000, 1),
        (1001, 2000, 1001, 2),
        (70_001, 80_000, 70_412, 1),
        (8_000_000_001, LAST_DEAL, LAST_DEAL, 1),
    ]


def test_the_page_opens_at_the_numbered_difficulty_last_played_and_names_each_square():
    player = winner_of(7)
    add_result(player, 1, "hard")
    add_result(player, 2, "hard", won=False)
    add_result(player, 3, "relaxed")
    response = browser_of(player).get("/deals")
    assert squares(response)[:3] == [
        ("/deal/1?difficulty=hard", "1, won"),
        ("/deal/2?difficulty=hard", "2, lost"),
        ("/deal/3?difficulty=hard", "3, not tried"),
    ]
    assert "Play #2<" in response.text
    offered = re.findall(r'class="pill" href="/deals\?difficulty=(.*?)"', response.text)
    assert offered == [key for key, each in DIFFICULTIES.items() if not each.rated]


def test_a_stranger_gets_an_empty_map_and_leaves_no_trace():
    response = browser_of().get("/deals")
    assert (len(squares(response)), "Play #1<" in response.text) == (100, True)
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("deal=<x>", "is not a deal"),
        (f"deal={LAST_DEAL + 1}", "is not a deal"),
        ("deal=-1", "The map runs from 1"),
        ("difficulty=<x>", "is not a difficulty"),
        ("difficulty=Relaxed", "on the Easy map"),
    ],
)
def test_a_bad_query_gets_a_message_and_still_a_map(query, words):
    response = browser_of().get(f"/deals?{query}")
    assert (response.status_code, len(squares(response))) == (400, 100)
    assert words in response.text
    assert "<x>" not in response.text


def test_the_api_gives_the_same_map(guest):
    guest.post("games", deal=617, difficulty="hard")
    assert guest.get("maps/hard", deal="#650").json() == {
        "difficulty": "hard",
        "first": 601,
        "last": 700,
        "won": [],
        "lost": [],
        "open": [617],
        "first_not_won": 1,
        "next_in_order": 1,
        "overview": [
            {"first": 601, "last": 700, "first_tried": 617, "won": 0, "lost": 0, "open": 1}
        ],
    }
    assert refusal(guest.get("maps/easy", deal="0")) == (400, "bad_deal")
