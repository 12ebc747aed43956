import itertools

import pytest
import time_machine

from accounts.models import User
from accounts.tokens import issue_token
from games.rules.deals import deal as dealt
from games.solver.outcomes import Budget
from tests.support.rest import Rest

WEDNESDAY_NOON = "2027-01-06T12:00:00Z"
SHORT = Budget(shortening=2000)


@pytest.fixture
def clock(store):
    with time_machine.travel(WEDNESDAY_NOON, tick=False) as traveller:
        yield traveller


@pytest.fixture
def new_account(clock):
    numbers = itertools.count(1)

    def create(**fields):
        user = User.objects.create(username=f"player{next(numbers)}", **fields)
        rest = Rest(issue_token(user))
        rest.user = user
        return rest

    return create


@pytest.fixture
def win(clock, solver):
    """Plays a game to its win in `seconds`, with `detours` of two wasted moves each."""

    def play(player, seconds=100, deal=1, difficulty="easy", detours=0, state=None):
        state = state or player.post("games", deal=deal, difficulty=difficulty).json()
        clock.shift(seconds)
        moves = solver.solve(dealt(state["deal"], len(state["board"]["cells"])), SHORT).moves
        at = next(index for index, move in enumerate(moves) if move[1] == "a") + 1
        state = player.play(state, moves[:at] + ["ab", "ba"] * detours + moves[at:])
        assert state["status"] == "won"
        clock.shift(1)
        return state["id"]

    return play
