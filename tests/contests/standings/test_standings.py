from games.rules.deals import deal
from tests.support.contests import begin, column
from tests.support.games import StoredGame, play_at_once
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
    assert column(host, contest, "marked", "others") == [None, "chose", "played", "played"]


def test_a_private_players_row_has_no_game(contest, new_account, finish, host):
    private = new_account(private_games=True)
    game = finish(private, contest)["id"]
    assert (column(host, contest, "game"), column(private, contest, "game")) == ([None], [game])


def test_long_standings_come_in_pages(contest, host, finish, monkeypatch):
    monkeypatch.setattr("contests.standings.summaries.ROWS_A_PAGE", 2)
    monkeypatch.setattr("leaderboard.ranking.ROWS_A_PAGE", 2)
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


def test_those_who_did_not_win_are_listed_by_cards_home(contest, host, new_account, solver):
    playing, early, late = new_account(), Rest.guest(), new_account(private_games=True)
    begin(playing, contest)
    early.command(begin(early, contest), "abandon")
    game = begin(late, contest)["id"]
    home = sum(play_at_once(game, solver.solve(deal(1)).moves[:30]).board.foundations)
    late.command(late.get(f"games/{game}").json(), "abandon")
    assert 0 < home < 52
    assert column(host, contest, "cards_home", "others") == [home, 0, None]
    assert column(host, contest, "profile", "others") == [False, False, True]


def test_level_wins_keep_the_order_of_entry_across_pages(contest, new_account, finish, monkeypatch):
    monkeypatch.setattr("contests.standings.summaries.ROWS_A_PAGE", 1)
    players = [new_account() for _ in range(5)]
    games = [finish(each, contest, seconds=20)["id"] for each in players[:4]]
    games.insert(0, finish(players[4], contest, seconds=10)["id"])
    pages = [each.get(f"contests/{contest}", start=n).json() for n, each in enumerate(players)]
    assert [page["results"][0]["game"] for page in pages] == games
    assert [page["you"]["rank"] for page in pages] == [2, 3, 4, 5, 1]


def test_the_unfinished_follow_the_other_finishers_across_pages(contest, new_account, monkeypatch):
    monkeypatch.setattr("contests.standings.summaries.ROWS_A_PAGE", 1)
    players = [new_account() for _ in range(4)]
    states = [begin(each, contest) for each in players]
    for index in 3, 1:
        players[index].command(states[index], "abandon")
    pages = [players[1].get(f"contests/{contest}", start=start).json() for start in range(4)]
    assert [page["others"][0]["game"] for page in pages] == [states[n]["id"] for n in (1, 3, 0, 2)]
