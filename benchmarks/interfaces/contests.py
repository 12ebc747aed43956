"""Dailies, challenges, races and the live list."""

from collections.abc import Iterator

from benchmarks.interfaces.playing import DEAL, played
from benchmarks.interfaces.timing import Feature, Site, post
from tests.support.client import Socket

LIVE_GAMES = 20


def contests(site: Site) -> Iterator[Feature]:
    # In a kept database the largest daily may be over by now. In a new one it is today's.
    largest, player = site.credentials["daily"], site.regular
    today = player.http.get("dailies").json()["today"][0]["id"]
    post(site.guest(), f"contests/{today}/attempt")  # draws its deal, if need be
    yield Feature(
        "REST: enter a daily", lambda guest: post(guest, f"contests/{today}/attempt"), site.guest
    )
    yield site.read("dailies and streak", "dailies")
    yield site.read("the largest daily", f"contests/{largest}")
    yield site.read("the largest daily, 5,000 rows down", f"contests/{largest}?start=5000")
    yield site.page("dailies", "/daily")
    yield site.page("the largest daily", f"/contests/{largest}")

    challenge = {"kind": "friend", "difficulty": "easy", "deal": DEAL + 1}
    yield site.write("make a challenge", "contests", **challenge)
    yield site.write("make one on a fresh rated deal", "contests", difficulty="standard")
    friend = post(player, "contests", **challenge)["id"]
    yield Feature(
        "REST: enter a challenge",
        lambda guest: post(guest, f"contests/{friend}/attempt"),
        site.guest,
    )
    yield site.read("a challenge", f"contests/{friend}")
    yield site.page("a challenge", f"/contests/{friend}")
    yield site.read("own contests", "contests")

    def new_race() -> str:
        return str(post(player, "contests", kind="race", difficulty="easy")["id"])

    race, rival = new_race(), site.guest()
    yield Feature("REST: make a race", new_race)
    yield Feature("REST: join a race", lambda race: post(rival, f"races/{race}/seat"), new_race)
    yield site.read("a race", f"races/{race}")
    yield site.page("a race", f"/contests/{race}")
    yield Feature(
        "Socket: open a race", lambda: Socket(site.server, f"/ws/races/{race}").connection.close()
    )

    games = [played(rival, ["1a"])[0] for _ in range(LIVE_GAMES)]
    yield site.read("the live list", "live")
    yield site.page("contests and the live list", "/contests/")
    yield Feature(
        "Socket: watch a game",
        lambda guest: guest.socket(games[0]).connection.close(),
        site.guest,
    )
