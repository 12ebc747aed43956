import pytest

from games.rules.deals import deal as dealt
from games.solver.outcomes import Budget
from tests.support.games import play_at_once

SHORT = Budget(shortening=2000)


@pytest.fixture
def win(clock, solver):
    """Plays a game to its win in `seconds`, with `detours` of two wasted moves each."""

    def play(player, seconds=100, deal=1, difficulty="easy", detours=0, state=None):
        state = state or player.post("games", deal=deal, difficulty=difficulty).json()
        clock.shift(seconds)
        moves = solver.solve(dealt(state["deal"], len(state["board"]["cells"])), SHORT).moves
        at = next(index for index, move in enumerate(moves) if move[1] == "a") + 1
        won = play_at_once(state["id"], moves[:at] + ["ab", "ba"] * detours + moves[at:])
        assert won.outcome == "won"
        clock.shift(1)
        return state["id"]

    return play
