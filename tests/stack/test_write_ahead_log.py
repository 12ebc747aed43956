import sqlite3
from contextlib import closing

from freecell_site.databases.sqlite3.checkpoints import LONGEST_LOG
from tests.support.client import Player
from tests.support.processes import wait_until


def test_the_server_empties_a_long_log_in_the_background_and_loses_nothing(start_server):
    server = start_server()
    player = Player(server)
    game, path = player.new_game(), server.data_dir / "freecell.db"
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("PRAGMA wal_autocheckpoint = 0")
        database.execute(f"CREATE TABLE ballast AS SELECT zeroblob({LONGEST_LOG * 4096})")
        wait_until(lambda: path.stat().st_size > LONGEST_LOG * 4096, "the copy")
        later = [player.new_game(number) for number in range(2, 12)]
        assert database.execute("PRAGMA wal_checkpoint").fetchone()[1] < LONGEST_LOG
    server.kill()
    server.start()
    assert [player.state(each)["deal"] for each in (game, *later)] == list(range(1, 12))
