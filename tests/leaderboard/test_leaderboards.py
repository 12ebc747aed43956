import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.deletion import delete_player
from curation.starter_collections import starter_deals
from games.store import following
from leaderboard import moderation, ranking
from leaderboard.models import BestWin, Tally
from tests.support.rest import Rest, refusal


def board(difficulty="easy", **query):
    rows = Rest().get(f"leaderboards/{difficulty}", **query).json()["results"]
    assert [row["rank"] for row in rows] == list(range(1, len(rows) + 1))
    return [row["game"] for row in rows]


def test_each_player_has_one_row_and_ties_go_to_time_then_to_the_earlier(new_account, win):
    one, two, three = new_account(), new_account(), new_account()
    win(one, seconds=200)
    slower, early, late = win(one, 100.5), win(two, 100), win(three, 100)
    win(two, seconds=150)
    assert board() == [early, late, slower]
    assert [each.get("leaderboards/easy").json()["you"]["rank"] for each in (one, two, three)] == [
        3,
        1,
        2,
    ]
    assert board("hard") == []
    call_command("verify")


def test_rated_boards_rank_by_moves_and_by_time(new_account, win, collections):
    deal = starter_deals("relaxed")[0].number
    careful = win(new_account(), 200, deal, "relaxed")
    hasty = win(new_account(), 50, deal, "relaxed", detours=1)
    assert (board("relaxed"), board("relaxed", by="time")) == ([careful, hasty], [hasty, careful])


def test_days_weeks_and_deals_have_their_own_boards(new_account, win, clock):
    player = new_account()
    best = win(player, 50, deal=1)
    clock.move_to("2027-01-10T23:50:00Z")
    sunday = win(player, 100, deal=2)
    assert [board(period=each) for each in ("today", "week", "all")] == [[sunday], [best], [best]]
    assert (board(deal="#2"), board(deal="3")) == ([sunday], [])
    clock.move_to("2027-01-11T00:00:00Z")
    assert board(period="today") == board(period="week") == []
    call_command("verify")


def test_own_rank_is_given_far_down_and_pages_follow_on(new_account, win, monkeypatch):
    monkeypatch.setattr(ranking, "ROWS_A_PAGE", 2)
    players = [new_account() for _ in range(3)]
    win(players[0], 60)
    with CaptureQueriesContext(connection) as few:
        players[0].get("leaderboards/easy")
    for index, player in enumerate(players[1:]):
        last = win(player, 70 + index)
    with CaptureQueriesContext(connection) as many:
        first = players[2].get("leaderboards/easy").json()
    assert (len(first["results"]), first["you"]["rank"], first["you"]["game"]) == (2, 3, last)
    second = players[2].client.get(first["next"]).json()
    assert (second["results"], second["next"]) == ([first["you"]], None)
    assert len(many) == len(few)


@pytest.mark.parametrize(
    "query", ["wins=best", "by=moves", "period=year", "deal=0", "deal=1&period=week", "start=-1"]
)
def test_a_bad_query_names_its_cause(store, query):
    assert refusal(Rest().client.get(f"/api/v1/leaderboards/easy?{query}"))[0] == 400


def test_a_private_row_has_no_link_and_its_game_is_shut(new_account, win):
    player = new_account(private_games=True)
    game = win(player)
    assert board() == [None]
    assert player.get("leaderboards/easy").json()["you"]["game"] == game
    assert refusal(new_account().get(f"games/{game}")) == (403, "private_game")


def test_a_deleted_account_leaves_the_boards(new_account, win):
    gone, kept = new_account(), win(new_account())
    win(gone, 50)
    delete_player(gone.user)
    assert board() == [kept]
    call_command("verify")


def test_an_inhumanly_fast_win_is_held_and_decisions_survive_rebuild(new_account, win, settings):
    settings.RATE_LIMITS_ON = True
    player = new_account()
    fast, slow = win(player, seconds=3), win(player, seconds=30, deal=2)
    assert player.get(f"results/{fast}").json()["listing"]["status"] == "held"
    settings.RATE_LIMITS_ON = False
    for decide, expected in [
        (lambda: None, [slow]),
        (lambda: moderation.rule_on([fast], "released", None), [fast]),
        (lambda: moderation.ban(player.user.pk, "", None), []),
        (lambda: moderation.lift_ban(player.user.pk), [fast]),
        (lambda: moderation.rule_on([fast, slow], "struck", None), []),
    ]:
        decide()
        assert board() == expected
        BestWin.objects.all().delete()
        call_command("rebuild")
        assert board() == expected


def test_ranks_follow_every_change_and_a_wrong_tally_is_found_and_mended(new_account, win):
    players = [new_account() for _ in range(4)]
    for player, seconds in zip(players, [300, 200, 200.5, 100], strict=True):
        win(player, seconds)

    def ranks():
        return [each.get("leaderboards/easy").json()["you"]["rank"] for each in players]

    assert ranks() == [4, 2, 3, 1]
    win(players[0], 150, deal=2)
    delete_player(players.pop().user)
    assert ranks() == [1, 2, 3]
    call_command("verify")
    Tally.objects.update(best_of_clean=7)
    with pytest.raises(CommandError, match="Derived rows wrong: 1"):
        call_command("verify")
    call_command("rebuild")
    assert ranks() == [1, 2, 3]


def test_verify_finds_a_wrong_best_win_and_rebuild_mends_it(new_account, win):
    better, worse = win(new_account(), 50), win(new_account(), 60)
    following.catch_up()
    BestWin.objects.filter(result=worse).update(key=0)
    with pytest.raises(CommandError, match="Derived rows wrong: 1"):
        call_command("verify")
    call_command("rebuild")
    assert board() == [better, worse]
