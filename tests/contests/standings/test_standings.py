from tests.support.contests import begin, column
from tests.support.games import StoredGame
from tests.support.rest import Rest


def test_wins_rank_by_moves_then_time_on_a_clock_with_no_cap(contest, new_account, finish, host):
    slow, wasteful, quick = new_account(), new_account(), new_account()
    finish(slow, contest, seconds=900)
    finish(wasteful, contest, seconds=10, detours=1)
    finish(quick, contest, seconds=60)
    assert column(host, contest, "seconds") == [60, 900, 10]
    assert column(host, contest, "rank") == [1, 2, 3]
    own = [each.get(f"contests/{contest}").json()["you"] for each in (quick, slow, wasteful)]
    assert [row["rank"] for row in own] == [1, 2, 3]


def test_whoever_chose_played_or_watched_the_deal_is_marked(contest, host, new_account, clock):
    played, watched, fresh = new_account(), new_account(), new_account()
    watched.get(f"games/{played.post('games', deal=1, difficulty='hard').json()['id']}")
    watched.get(f"games/{StoredGame(1).id}")
    clock.shift(1)
    for player in host, played, watched, fresh:
        state = begin(player, contest)
    clock.shift(1)
    fresh.command(state, "abandon")
    fresh.post("games", deal=1)
    assert column(host, contest, "marked", "others") == ["chose", "played", "played", None]


def test_a_private_players_row_has_no_game(contest, new_account, finish, host):
    private = new_account(private_games=True)
    game = finish(private, contest)["id"]
    assert (column(host, contest, "game"), column(private, contest, "game")) == ([None], [game])


def test_long_standings_come_in_pages(contest, host, finish, monkeypatch):
    monkeypatch.setattr("contests.standings.summaries.ROWS_A_PAGE", 2)
    for seconds in 30, 10, 20:
        finish(Rest.guest(), contest, seconds)
    first = host.get(f"contests/{contest}").json()
    second = host.client.get(first["next"]).json()
    assert [(row["rank"], row["seconds"]) for row in second["results"]] == [(3, 30)]
    assert (first["entrants"], second["next"]) == (3, None)


def test_a_player_finds_the_contests_that_they_made_or_entered(contest, host, guest):
    begin(guest, contest)
    guest.post("contests", deal=2)
    listed = [each.get("contests").json()["results"] for each in (host, guest)]
    assert [(each["id"], each["your_status"]) for each in listed[0]] == [(contest, None)]
    assert {each["your_status"] for each in listed[1]} == {"playing", None}
