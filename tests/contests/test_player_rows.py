import pytest

from contests.overdue import end_overdue_attempts
from leaderboard.models import Result
from tests.accounts.visitor import Visitor
from tests.support.contests import column


@pytest.mark.parametrize("first", ["guest", "account"])
def test_the_earlier_attempt_stands_when_a_guest_signs_in(contest, clock, host, first):
    devices = {"guest": Visitor(), "account": Visitor()}
    devices["guest"].api("session")
    devices["account"].sign_up("twice")
    games = []
    for who in sorted(devices, key=lambda who: who != first):
        games.append(devices[who].api(f"contests/{contest}/attempt").json()["id"])
        clock.shift(1)
    devices["guest"].sign_in("twice")
    assert column(host, contest, "game", "others") == games[:1]
    assert devices["guest"].api(f"contests/{contest}/attempt").json()["id"] == games[0]
    assert end_overdue_attempts()
    assert [result.pk for result in Result.with_contests.all()] == games[1:]
