"""The slowest paste of each kind that we can devise, through REST, with the default limits on."""

import json
import time
from tempfile import TemporaryDirectory

from benchmarks.report import Report
from games.formats.boards import write_board
from games.formats.solutions import MOST_MOVES
from games.rules.deals import deal
from games.rules.moves import play
from tests.support.client import Player
from tests.support.server import Server

LONGEST_MS = 1000
DIVIDER = "=" * 20 + "\n"


def exported(events: int) -> str:
    def event(kind: str, **fields: object) -> dict[str, object]:
        return {"type": kind, "at": "2027-01-01T00:00:00Z", **fields}

    dealt = event("dealt", deal=1, layout=deal(1).as_json())
    line = [event("moved", move=move) for move in ["1a", *["ab", "ba"] * 7]]
    dithering = [event("undone"), event("redone")] * (events // 2 - 10)
    return json.dumps({"events": [dealt, *line, *dithering]})


def pastes() -> dict[str, str]:
    longest = "1a" + " ab ba" * (MOST_MOVES // 2 - 1)
    boards = [write_board(play(deal(1), moves)) + DIVIDER for moves in (["1a"], ["1b"])]
    return {
        "A million blank lines": "\n" * 999_000 + "1a",
        "A picture with one row of 16,000 cards": " H-0 C-0 D-0 S-0\n" + " AS " * 16_000 + "\n",
        "50,000 different comments": "1a\n" + "".join(f"# note {n} on 6a\n" for n in range(49_999)),
        "4,500 of a solver's boards": write_board(deal(1)) + DIVIDER + "".join(boards) * 2250,
        "10,000 moves, of which the last is illegal": longest + " 12",
        "10,000 moves": longest,
        "An export of 20,000 events": exported(2 * MOST_MOVES),
    }


if __name__ == "__main__":
    report = Report("Pastes")
    with TemporaryDirectory() as folder, Server(folder, FREECELL_RATE_LIMITS="on") as server:
        # Waits until the solver and the side process, which reads long pastes, have started.
        first = Player(server).http
        first.get("deals/1", timeout=120)
        first.post(
            "imports", json={"deal": 1, "solution": "1a" + " ab ba" * 500}
        ).raise_for_status()
        for label, text in pastes().items():
            player, started = Player(server), time.perf_counter()
            status = player.http.post("imports", json={"deal": 1, "solution": text}).status_code
            milliseconds = (time.perf_counter() - started) * 1000
            report.at_most(f"{label} ({status})", milliseconds, LONGEST_MS, "ms")
    report.finish()
