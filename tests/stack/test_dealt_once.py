"""Two real server processes, asked for one player's ladder game or puzzle at the same moment."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.client import Player, chain, command
from tests.support.ladder import winning_moves


def test_requests_at_once_deal_one_game_and_take_back_one_move(start_server, postgres):
    database_url = postgres.new_database()
    servers = [start_server(DATABASE_URL=database_url) for _ in range(2)]
    token = servers[0].manage("token", "climber", "--create").stdout.split()[-1]
    tabs = [Player(server, token) for server in servers * 4]

    def at_once(ask):
        with ThreadPoolExecutor(len(tabs)) as pool:
            return list(pool.map(ask, tabs))

    for rung in 1, 2, 3:
        answers = at_once(lambda tab: tab.http.post("ladder/4/game", timeout=120))
        assert sorted(each.status_code for each in answers) == [200] * 7 + [201]
        [(game, number)] = {(each.json()["id"], each.json()["rung"]) for each in answers}
        assert number == rung
        moves = winning_moves(answers[0].json())
        for move in chain(moves[:3]):
            tabs[0].send(game, move)
        for _ in range(2):
            at_once(lambda tab, game=game: tab.send(game, command("undo", tab.state(game)["head"])))
        state = tabs[1].state(game)
        assert state["moves"] == 2
        with tabs[1].socket(game) as socket:
            for move in chain(moves[2:], state["head"]):
                socket.ask(move)
    for _ in range(2):
        answers = at_once(lambda tab: tab.http.post("puzzles/next"))
        assert sorted(each.status_code for each in answers) == [200] * 7 + [201]
        [game] = {each.json()["id"] for each in answers}
        at_once(lambda tab, game=game: tab.send(game, command("abandon")))
    assert tabs[0].http.get("puzzles/skill").json()["puzzles"] == 2
    servers[0].kill()
    [row] = tabs[1].http.get("ladder/4").json()["results"]
    assert (row["player"], row["streak"], row["best"]) == ("climber", 3, 3)
    assert "Traceback" not in servers[0].log() + servers[1].log()
