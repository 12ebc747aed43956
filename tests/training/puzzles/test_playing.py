"""Playing puzzles by ordinary commands, and what that does to skills and ratings."""

import json

import pytest
from asgiref.sync import async_to_sync
from django.core.management import CommandError, call_command

from accounts.models import User
from games.formats.boards import write_board
from games.jobs import chores
from leaderboard import moderation
from tests.accounts.visitor import Visitor
from tests.support.puzzles import move_for, store_puzzles, try_next, turning_point
from tests.support.rest import Rest, refusal
from training.models import PuzzleOutcome, SettledSkill, StoredPuzzle
from training.puzzles.loading import load_shipped_puzzles
from training.puzzles.ratings import update_one


def skill(player):
    return player.get("puzzles/skill").json()


@async_to_sync
async def whole(response):
    return b"".join([part async for part in response.streaming_content])


def ratings():
    while update_one():
        pass
    return list(StoredPuzzle.objects.order_by("pk").values_list("rating", "deviation", "tries"))


@pytest.mark.parametrize("solving", [True, False])
def test_a_first_try_moves_the_skill_one_way_and_the_rating_the_other(guest, solving):
    store_puzzles(1)
    assert (skill(guest)["skill"], skill(guest)["deviation"]) == (1500, 350)
    state = try_next(guest, solving=solving)
    result, status = ("solved", "won") if solving else ("failed", "abandoned")
    assert (state["puzzle"], state["status"]) == (
        {"id": "p0", "rating": 1500, "rated": True, "result": result},
        status,
    )
    [(rating, _, tries)] = ratings()
    assert (skill(guest)["skill"] > 1500, rating < 1500, tries) == (solving, solving, 1)
    call_command("verify")


def test_a_puzzle_that_was_seen_waits_and_giving_it_up_is_a_miss(guest):
    store_puzzles(3)
    first, again = (guest.post("puzzles/next") for _ in range(2))
    assert (first.status_code, again.status_code) == (201, 200)
    assert again.json()["id"] == first.json()["id"] == skill(guest)["game"]
    assert guest.post("table").json()["origin"] == "solo"
    assert guest.command(first.json(), "abandon").json()["puzzle"]["result"] == "failed"
    assert skill(guest)["skill"] < 1500


def test_no_answer_or_help_is_given_before_the_end(guest):
    store_puzzles(1)
    state, (board, _, _, judgements) = guest.post("puzzles/next").json(), turning_point()
    path = f"games/{state['id']}"
    told = json.dumps(state).encode() + whole(guest.get("download"))
    for part in "", "/events", "/replay", "/export.json", "/export.txt":
        told += guest.get(path + part).content
    assert not any(str(key).encode() in told for key in judgements.lost + judgements.undecided)
    assert b"last-cell" not in told
    refused = [
        *(guest.post(f"{path}/{part}") for part in ("hint", "analysis", "restart")),
        *(guest.command(state, kind) for kind in ("undo", "pause")),
        guest.get(f"{path}/review"),
        guest.post(f"{path}/branch", moves=0),
        guest.post("imports", board=write_board(board)),
    ]
    assert {refusal(each)[1] for each in refused} == {"no_assistance"}
    assert refusal(guest.get(f"{path}/debrief", answer=True)) == (403, "game_not_over")
    assert refusal(Rest.guest().post("puzzles/p0/retry")) == (404, "not_found")


def test_a_failed_puzzle_says_why_and_is_tried_again_unrated(guest):
    store_puzzles(1)
    failed = try_next(guest, solving=False)
    before, told = (skill(guest), ratings()), guest.get(f"games/{failed['id']}/debrief").json()
    assert told["why_lost"]["explanation"]
    assert (told["answer"], told["change"]) == (None, before[0]["skill"] - 1500)
    first, again = (guest.post("puzzles/p0/retry") for _ in range(2))
    assert (first.status_code, again.json()["id"]) == (201, first.json()["id"])
    solved = guest.command(first.json(), move=move_for(solving=True), auto=True).json()
    assert (solved["puzzle"]["rated"], solved["puzzle"]["result"]) == (False, "solved")
    assert (skill(guest), ratings()) == before
    [step] = guest.get(f"games/{solved['id']}/debrief", answer=True).json()["answer"]
    assert step["move"] == move_for(solving=True)


def test_the_next_is_unseen_near_the_skill_and_never_withdrawn(guest):
    store_puzzles(3, [500, 1450, 2900])
    store_puzzles(1, [1430], is_withdrawn=True)
    dealt = [try_next(guest, solving=False)["puzzle"] for _ in range(4)]
    assert [(each["id"], each["rated"]) for each in dealt] == [
        *(("p1", True), ("p0", True), ("p2", True)),
        ("p1", False),
    ]
    assert refusal(guest.post("puzzles/next", theme="nothing"))[0] == 400
    assert refusal(guest.post("puzzles/next", own=True)) == (409, "no_puzzle")


def test_rebuild_gives_the_same_skills_and_ratings(new_account, clock):
    store_puzzles(24, range(1200, 1800, 25))
    players = [new_account() for _ in range(2)]
    for turn in range(21):
        for every, player in zip((3, 2), players, strict=True):
            try_next(player, solving=bool(turn % every))
            clock.shift(turn % 2)
            if turn % 3:
                update_one()

    def everything():
        board = Rest().get("puzzles/leaderboard").json()["results"]
        return board, [skill(each) for each in players], ratings()

    before = everything()
    assert [row["player"] for row in before[0]] == ["player1", "player2"]
    assert players[1].get("puzzles/leaderboard").json()["you"] == before[0][1]
    call_command("verify")
    for spoil in (
        lambda: StoredPuzzle.objects.update(rating=1),
        lambda: SettledSkill.objects.update(skill=1),
        PuzzleOutcome.objects.all().delete,
    ):
        spoil()
        with pytest.raises(CommandError):
            call_command("verify")
        call_command("rebuild")
        assert everything() == before
    moderation.ban(players[0].user.pk, "", None)
    assert [row["player"] for row in everything()[0]] == ["player2"]


def test_a_deleted_players_tries_leave_the_ratings(new_account):
    store_puzzles(1)
    staying, leaving = new_account(), new_account()
    try_next(staying, solving=True)
    alone = ratings()
    try_next(leaving, solving=False)
    assert ratings() != alone
    User.objects.filter(pk=leaving.user.pk).update(is_guest=True)
    chores.purge(leaving.user.pk)
    assert ratings() == alone
    call_command("verify")


def test_signing_in_keeps_the_skill_that_rests_on_more_puzzles(clock):
    store_puzzles(6)

    def solver_of(count):
        visitor = Visitor()
        visitor.api("session")
        for _ in range(count):
            move = {"type": "move", "id": "m", "move": move_for(solving=True)}
            visitor.api(f"games/{visitor.api('puzzles/next').json()['id']}/commands", move)
        return visitor

    def skill_of(visitor):
        return visitor.get("/api/v1/puzzles/skill").json()

    account, one, three = solver_of(2), solver_of(1), solver_of(3)
    of_two, of_three = skill_of(account), skill_of(three)
    account.sign_up()
    one.sign_in()
    assert skill_of(account) == of_two
    three.sign_in()
    assert skill_of(account) == of_three
    assert len(account.get("/api/v1/puzzles/history").json()["results"]) == 6
    call_command("verify")


def test_loading_again_keeps_ratings_and_withdrawals(store):
    load_shipped_puzzles()
    count = StoredPuzzle.objects.update(rating=1, is_withdrawn=True)
    load_shipped_puzzles()
    assert 0 < count == StoredPuzzle.objects.filter(rating=1, is_withdrawn=True).count()
    assert count == StoredPuzzle.objects.count()


def test_a_try_that_signing_in_leaves_out_of_the_skill_is_no_longer_rated(new_account, guest):
    store_puzzles(3)
    account = new_account()
    waiting = account.post("puzzles/next").json()
    kept = [try_next(guest, solving=True) for _ in range(2)]
    assert account.get(f"games/{waiting['id']}").json()["puzzle"]["rated"]
    chores.merge_guest(User.objects.get(is_guest=True).pk, account.user)
    assert not account.command(waiting, "abandon").json()["puzzle"]["rated"]
    states = [account.get(f"games/{each['id']}").json() for each in (waiting, *kept)]
    assert [each["puzzle"]["rated"] for each in states] == [False, True, True]
