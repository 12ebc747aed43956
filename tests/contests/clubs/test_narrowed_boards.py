from tests.support.ladder import climb
from tests.support.results import add_result

DAILY = "daily-2027-01-06-relaxed"


def ranks(page):
    return [(row["rank"], row["player"]) for row in page["results"]]


def test_a_leaderboard_is_ranked_among_members(host, club, invite, new_account):
    shy = invite(new_account(private_games=True))
    for player, score in (host, 5000), (shy, 6000), (new_account(), 7000):
        add_result(player.user, score=score)
    page = host.get(f"{club}/leaderboards/easy").json()
    assert (ranks(page), page["you"]["rank"]) == ([(1, "player2"), (2, "player1")], 2)
    assert page["results"][0]["game"] is None


def test_the_ladder_is_ranked_among_members(host, club, new_account, clock, collections):
    climb(new_account(), 1, clock=clock)
    climb(host, 1, clock=clock)
    page = host.get(f"{club}/ladder/4").json()
    assert (ranks(page), page["you"]["rank"]) == ([(1, "player1")], 1)


def test_a_daily_is_ranked_among_members_and_shows_only_what_its_own_page_does(
    host, club, invite, new_account, guest, finish, collections
):
    assert host.get(f"{club}/dailies/{DAILY}").json()["results"] == []
    finish(new_account(), DAILY, seconds=100)
    finish(host, DAILY, seconds=200)
    invite(guest, nickname="Ann").post(f"contests/{DAILY}/attempt")
    page = guest.get(f"{club}/dailies/{DAILY}").json()
    assert ranks(page) == [(1, "player1"), (None, "Ann")]
    assert page["results"][0] == guest.get(f"contests/{DAILY}").json()["results"][1] | {"rank": 1}
    assert page.keys() == {"results", "next", "you"}


def test_only_a_daily_can_be_narrowed(host, club, contest):
    assert host.get(f"{club}/dailies/{contest}").status_code == 404
