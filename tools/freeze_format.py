"""Writes `tests/formats/N/`: a small site with everything that is stored, and how it reads.

Run it once for each new stored format, and with `--again` until that format is released.
The folders of released formats never change.
"""

import gzip
import json
import shutil
import sqlite3
from argparse import ArgumentParser
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tests.support.client import Player
from tests.support.server import ROOT, Server, clock_at
from tools.freezing import contests, solo, training
from tools.freezing.staff import Browsers
from tools.freezing.visitor import Visitor

# Raise it with the first migration, or new payload version, after a release.
FORMAT = 2

# The site lives on a clock of its own, so that its open contests are open whenever it is read.
FILLED_AT = datetime(2027, 1, 6, 12, tzinfo=UTC)
REOPENED_AT = FILLED_AT.timestamp() + 3600
READ_AT = REOPENED_AT + 600
# An answer is kept as far as it is the same this many seconds later.
STEADY_FOR = 1800
# These fields are prose, which a later release may reword.
PROSE = "message", "label", "order"

LAST_TOUCHES = """
-- `setup` adds these again, and they would be most of the file.
DELETE FROM training_storedpuzzle
WHERE owner_id IS NULL AND id NOT IN (SELECT puzzle_id FROM training_puzzlegame);
UPDATE django_session SET expire_date = '2999-01-01 00:00:00';
-- This is a chore that a crash has left undone.
INSERT INTO games_chore (kind, player_id)
SELECT 'regrade', id FROM accounts_user WHERE username = 'member';
"""


def fill(data_dir: Path) -> tuple[list[Visitor], Browsers]:
    with Server(data_dir, **clock_at(FILLED_AT.timestamp())) as server:
        member, rival, robot = (Visitor(server, name) for name in ("member", "rival", "robot"))
        guest, outsider, browsers = Visitor(server), Visitor(server), Browsers(server)
        solo.play_alone(member, guest)
        contests.hold_contests(member, guest)
        contests.play_dailies(member, guest, FILLED_AT.date())
        contests.run_a_club(member, guest, rival, outsider)
        contests.climb(member)
        browsers.merge_climbs(server)
        training.study_losses(rival)
        training.settle_a_skill(rival)
        browsers.curate(member)
        robot.win(robot.post("games", deal=1, difficulty="easy"))
        browsers.ban(robot.name)
        browsers.rename(3, robot.name, "Jürgen")
        robot.will_read("history", "players/Jürgen")

    # With the limits on, fast wins are held. With no worker, they stay in the followers' queue.
    settings = {"options": ["--no-worker"], "FREECELL_RATE_LIMITS": "on"}
    with Server(data_dir, **clock_at(REOPENED_AT), **settings) as server:
        member.move_to(server)
        browsers.move_to(server)
        for deal, action in (3, "release"), (4, "strike"), (5, None):
            won = member.win(member.post("games", deal=deal, difficulty="easy"))
            if action:
                browsers.rule_on(won["id"], action)
        headers = {"Idempotency-Key": "once"}
        Player(server).http.post("games", json={"difficulty": "easy"}, headers=headers)
    return [member, rival, robot, guest, outsider], browsers


def answers_at(seconds: float, data_dir: Path, visitors: list[Visitor]) -> list[Any]:
    """Reads a copy of the site, since reading can store things."""
    with TemporaryDirectory() as copy:
        shutil.copytree(data_dir, copy, dirs_exist_ok=True)
        with Server(copy, **clock_at(seconds)) as server:
            readers = [(Player(server, each.token).http, each.paths) for each in visitors]
            return [{path: http.get(path).json() for path in paths} for http, paths in readers]


def steady(first: Any, second: Any) -> Any:
    """What two readings have in common. Running clocks and the server's address drop out."""
    if isinstance(first, list):
        return [steady(*pair) for pair in zip(first, second, strict=True)]
    if not isinstance(first, dict):
        return first
    return {
        name: steady(value, second[name])
        for name, value in first.items()
        if name not in PROSE and (isinstance(value, dict | list) or value == second[name])
    }


def freeze(data_dir: Path, folder: Path) -> None:
    visitors, browsers = fill(data_dir)
    with closing(sqlite3.connect(data_dir / "freecell.db")) as database:
        database.executescript(LAST_TOUCHES)
        _write_packed(folder / "freecell.sql.gz", "\n".join(database.iterdump()))
    Server(data_dir).manage("backup", str(folder / "site.backup")).check_returncode()
    (folder / "visitors.json").write_text(json.dumps(browsers.as_stored(), indent=2))

    readings = [answers_at(at, data_dir, visitors) for at in (READ_AT, READ_AT + STEADY_FOR)]
    first, *others = [
        {"token": visitor.token, "answers": answers}
        for visitor, answers in zip(visitors, steady(*readings), strict=True)
    ]
    expected = {**first, "others": others, "read_at": READ_AT}
    _write_packed(folder / "answers.json.gz", json.dumps(expected))


def _write_packed(path: Path, text: str) -> None:
    path.write_bytes(gzip.compress(text.encode(), mtime=0))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--again", action="store_true", help=f"replace format {FORMAT}")
    folder = ROOT / "tests" / "formats" / str(FORMAT)
    if not parser.parse_args().again and folder.exists():
        parser.error(f"{folder} exists. If it is released, raise FORMAT. If not, pass --again.")
    with TemporaryDirectory() as data_dir, TemporaryDirectory() as frozen:
        freeze(Path(data_dir), Path(frozen))
        folder.mkdir(exist_ok=True)
        for file in Path(frozen).iterdir():
            shutil.copyfile(file, folder / file.name)


if __name__ == "__main__":
    main()
