import pytest

from accounts.tokens import issue_token
from tests.support.games import StoredGame
from tests.support.rest import Rest, refusal
from tests.support.results import account, add_result


@pytest.fixture
def player(db):
    user = account()
    rest = Rest(issue_token(user))
    rest.user = user
    return rest


def listed(player, **query):
    return [row["game"] for row in player.get("history", **query).json()["results"]]


def test_it_holds_only_your_finished_games_newest_first_and_graded(store):
    user = account()
    first = StoredGame(617, player=user).win()
    lost = StoredGame(617, player=user).play("1a").abandon()
    again = StoredGame(617, player=user).win()
    StoredGame(2, player=user).play("1a")
    StoredGame(617).play("1a").abandon()
    rows = Rest(issue_token(user)).get("history").json()["results"]
    assert [(r["game"], r["won"], r["clean"], r["first"], r["listing"]) for r in rows] == [
        (again.id, True, True, False, "listed"),
        (lost.id, False, False, False, None),
        (first.id, True, True, True, "listed"),
    ]
    assert rows[0]["moves"] == again.state.moves


def test_filters_combine_and_take_a_deal_as_people_type_it(player):
    easy = add_result(player.user, 1000)
    hard = add_result(player.user, 1000, "hard", won=False)
    other = add_result(player.user, 5, "hard")
    assert listed(player, difficulty="Hard") == [other, hard]
    assert listed(player, outcome="won", deal="") == [other, easy]
    assert listed(player, deal="#1,000") == [hard, easy]
    assert listed(player, deal="1000", outcome="lost", difficulty="hard") == [hard]


def test_pages_keep_the_filter_and_miss_nothing(player):
    games = [add_result(player.user, deal, won=deal != 30) for deal in range(1, 32)]
    one = player.get("history", outcome="won").json()
    two = player.client.get(one["next"]).json()
    newest_first = [game for game in games[::-1] if game != games[29]]
    assert [row["game"] for row in one["results"] + two["results"]] == newest_first
    assert (len(one["results"]), two["next"]) == (25, None)


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ({"difficulty": "x"}, "bad_difficulty"),
        ({"deal": "0"}, "bad_deal"),
        ({"outcome": "drawn"}, "bad_request"),
        ({"start": "-1"}, "bad_request"),
        ({"start": "9" * 30}, "bad_request"),
    ],
)
def test_bad_queries_are_refused(player, query, reason):
    assert refusal(player.get("history", **query)) == (400, reason)


def test_it_needs_a_player_and_is_in_the_schema(db):
    assert Rest().get("history").status_code == 401
    schema = Rest().get("schema").json()
    assert "/api/v1/history" in schema["paths"]
    assert "first" in schema["components"]["schemas"]["PastGame"]["properties"]
