"""The map of deals shows a contest only once its number may be known."""

from contests.models import Contest


def test_a_daily_joins_the_map_only_when_its_day_is_over(new_account, finish, clock):
    player = new_account()
    untouched = player.get("maps/easy").json()
    finish(player, "daily-2027-01-06-relaxed")
    daily = Contest.objects.get()
    assert player.get("maps/easy").json() == untouched
    assert player.get("maps/easy", deal=daily.deal).json()["won"] == []
    clock.shift(3 * 24 * 3600)
    assert player.get("maps/easy", deal=daily.deal).json()["won"] == [daily.deal]


def test_a_challenge_joins_the_map_when_the_attempt_is_over(contest, new_account, finish):
    player = new_account()
    player.post(f"contests/{contest}/attempt")
    assert player.get("maps/easy").json()["overview"] == []
    finish(player, contest)
    assert player.get("maps/easy").json()["won"] == [1]
