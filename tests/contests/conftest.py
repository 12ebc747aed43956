import pytest

from contests.models import Contest
from games.rules.deals import deal
from tests.support.games import play_at_once
from tests.support.rest import Rest


@pytest.fixture
def host(new_account):
    return new_account()


@pytest.fixture
def contest(host):
    """The id of a contest on deal 1."""
    response = host.post("contests", difficulty="easy", deal=1)
    assert response.status_code == 201
    return response.json()["id"]


@pytest.fixture
def finish(clock, solver):
    """Wins the player's attempt after `seconds`, with `detours` of two wasted moves each."""

    def play(player, contest, seconds=100, detours=0):
        state = player.post(f"contests/{contest}/attempt").json()
        clock.shift(seconds)
        moves = solver.solve(deal(Contest.objects.get(pk=contest).deal)).moves
        at = next(index for index, move in enumerate(moves) if move[1] in "abcd")
        cell = moves[at][1]
        spare = "a" if cell != "a" else "b"
        detour = [cell + spare, spare + cell] * detours
        won = play_at_once(state["id"], [*moves[: at + 1], *detour, *moves[at + 1 :]])
        assert won.outcome == "won"
        return state

    return play


@pytest.fixture
def stranger(store):
    return Rest()
