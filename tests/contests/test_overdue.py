from datetime import timedelta

from contests.overdue import end_overdue_attempts
from tests.support.contests import begin, column
from tests.support.rest import Rest, refusal


def test_after_the_close_nobody_enters_and_open_attempts_have_an_hour(contest, clock, finish):
    late, slow, gone = (Rest.guest() for _ in range(3))
    clock.shift(timedelta(days=7, minutes=-1))
    states = [begin(player, contest) for player in (late, slow, gone)]
    clock.shift(120)
    assert refusal(Rest.guest().post(f"contests/{contest}/attempt")) == (409, "contest_closed")
    finish(late, contest)
    assert not end_overdue_attempts()
    clock.shift(3600)
    too_late = slow.command(states[1], move="1a").json()
    assert (too_late["moves"], too_late["forced"]) == (0, "out_of_time")
    assert end_overdue_attempts()
    assert column(late, contest, "status", "others") == ["out_of_time"] * 2
    assert column(late, contest, "status") == ["won"]
