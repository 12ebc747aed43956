"""Dailies, challenges, races and the live list."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from benchmarks.interfaces.playing import DEAL, played
from benchmarks.interfaces.timing import Feature, Site, get, post, send

LIVE_GAMES = 20


def dailies(site: Site) -> Iterator[Feature]:
    # In a kept database the largest daily may be over by now. In a new one it is today's.
    largest, today = site.credentials["daily"], get(site.regular, "dailies")["today"][0]["id"]
    post(site.player(), f"contests/{today}/attempt")  # draws its deal, if need be
    yield Feature(
        "REST: enter a daily", lambda guest: post(guest, f"contests/{today}/attempt"), site.player
    )
    yield site.read("dailies and streak", "dailies")
    yield site.read("the largest daily", f"contests/{largest}")
    yield site.read("the largest daily, 5,000 rows down", f"contests/{largest}?start=5000")
    yield site.page("dailies", "/daily")
    yield site.page("the largest daily", f"/contests/{largest}")
    yield site.socket("open the largest daily", f"contests/{largest}")

    day = datetime.now(UTC).date() - timedelta(days=10)
    yield site.page("a past day's dailies", f"/daily/{day}")
    yield Feature(
        "REST: play a past daily",
        lambda guest: post(guest, f"dailies/daily-{day}-relaxed/game"),
        site.player,
    )


def challenges(site: Site) -> Iterator[Feature]:
    def new_challenge() -> str:
        made = post(site.regular, "contests", kind="friend", difficulty="easy", deal=DEAL + 1)
        return f"contests/{made['id']}"

    friend = new_challenge()
    yield Feature("REST: make a challenge", new_challenge)
    yield site.write("make one on a fresh rated deal", "contests", difficulty="standard")
    yield Feature(
        "REST: enter a challenge", lambda guest: post(guest, f"{friend}/attempt"), site.player
    )
    yield site.read("a challenge", friend)
    yield site.read("can a challenge be won", f"{friend}/verdict")
    yield site.page("a challenge", f"/{friend}")
    yield site.read("own contests", "contests")
    yield Feature(
        "REST: close a challenge", lambda made: post(site.regular, f"{made}/close"), new_challenge
    )

    rival = site.player()
    games = [played(rival, ["1a"])[0] for _ in range(LIVE_GAMES)]
    yield site.read("the live list", "live")
    yield site.page("contests and the live list", "/contests/")
    yield site.socket("watch a game", f"games/{games[0]}", site.player())


def races(site: Site) -> Iterator[Feature]:
    host, rival, idler = site.regular, site.player(), site.player()

    def new_race() -> str:
        return f"races/{post(host, 'contests', kind='race', difficulty='easy')['id']}"

    def with_two_ready() -> str:
        race = new_race()
        for player in idler, rival, host:
            post(player, f"{race}/seat", ready=player is not idler)
        return race

    race = new_race()
    yield Feature("REST: make a race", new_race)
    yield Feature("REST: join a race", lambda race: post(rival, f"{race}/seat"), new_race)
    yield Feature(
        "REST: leave a race", lambda race: send(rival, "DELETE", f"{race}/seat"), with_two_ready
    )
    yield Feature("REST: start a race", lambda race: post(host, f"{race}/start"), with_two_ready)
    yield site.read("a race", race)
    yield site.page("a race", f"/{race.replace('races', 'contests', 1)}")
    yield site.socket("open a race", race)
    started = with_two_ready()
    post(host, f"{started}/start")
    post(host, f"{started.replace('races', 'contests', 1)}/close")
    yield site.write("ask for a rematch", f"{started}/rematch")
