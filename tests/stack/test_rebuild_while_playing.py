from concurrent.futures import ThreadPoolExecutor

from games.rules.deals import deal
from tests.support.client import Player, Socket, chain

SPOIL = """
from leaderboard.models import Result, BestWin
BestWin.objects.all().delete()
Result.objects.update(moves=1)
"""


def test_rebuild_restores_every_board_while_people_win(start_server, database_url, solver):
    server = start_server(DATABASE_URL=database_url)
    players = [
        Player(server, server.manage("token", f"player{n}", "--create").stdout.strip())
        for n in (1, 2)
    ]
    lines = {number: solver.solve(deal(number)).moves for number in range(1, 6)}
    is_rebuilt = False

    def keep_winning(player):
        wins = 0
        while wins < 3 or not is_rebuilt:
            number = wins % len(lines) + 1
            with player.socket(player.new_game(number)) as socket:
                assert any(socket.ask(move)["status"] == "won" for move in chain(lines[number]))
            wins += 1
        return wins

    with Socket(server, "/ws/leaderboards/easy") as watching, ThreadPoolExecutor() as pool:
        assert watching.first["results"] == []
        playing = [pool.submit(keep_winning, player) for player in players]
        try:
            assert watching.receive()["results"][0]["player"].startswith("player")
            server.manage("shell", "-c", SPOIL).check_returncode()
            rebuild = server.manage("rebuild")
            verify = server.manage("verify")
        finally:
            is_rebuilt = True
    assert (rebuild.returncode, "rewritten: 0." in rebuild.stdout) == (0, False)
    assert verify.returncode == 0, verify.stderr
    assert server.manage("verify").returncode == 0
    for player, wins in zip(players, playing, strict=True):
        assert player.http.get("records").json()["easy"]["won"] == wins.result()
        assert player.http.get("leaderboards/easy").json()["you"]["moves"] > 52
