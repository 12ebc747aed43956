"""Clubs: reading the largest, and founding and joining small ones."""

from collections.abc import Iterator

from benchmarks.interfaces.timing import Feature, Site, get, post, send
from tests.support.client import Player

WEEKLY = {"weekday": 1, "time": "19:00", "zone": "UTC", "difficulty": "easy", "deals": 3}


def clubs(site: Site) -> Iterator[Feature]:
    yield from _reading(site, f"clubs/{site.credentials['club']}")
    yield from _organising(site)


def _reading(site: Site, club: str) -> Iterator[Feature]:
    reads = {
        "": "",
        "'s members": "/members",
        "'s tournaments": "/tournaments",
        "'s season": "/season",
        "'s last season": f"/season?season={site.credentials['season']}",
        "'s leaderboard": "/leaderboards/easy",
        "'s daily": f"/dailies/{site.credentials['daily']}",
        "'s ladder": "/ladder/4",
    }
    pages = {
        "": "",
        "'s daily": "?board=daily",
        "'s ladder": "?board=ladder",
        "'s members": "/members",
        "'s weekly order": "/weekly",
    }
    yield site.read("own clubs", "clubs")
    yield site.page("own clubs", "/clubs")
    yield from (site.read(f"the largest club{of}", club + path) for of, path in reads.items())
    yield from (site.page(f"the largest club{of}", f"/{club}{path}") for of, path in pages.items())


def _organising(site: Site) -> Iterator[Feature]:
    """Guests found these, since a player may have only so many clubs."""
    organiser = site.player()

    def found(founder: Player) -> tuple[Player, str]:
        return founder, f"clubs/{post(founder, 'clubs', name='Tuesdays')['id']}"

    def invited() -> tuple[Player, str]:
        return site.player(), get(organiser, club)["invitation_url"].rsplit("/", 1)[1]

    def join(guest: tuple[Player, str]) -> Player:
        post(guest[0], f"{club}/members", invitation=guest[1])
        return guest[0]

    def new_member() -> str:
        members = get(join(invited()), f"{club}/members")["results"]
        return next(f"{club}/members/{each['id']}" for each in members if each["you"])

    def change(label: str, method: str, path: str, **body: object) -> Feature:
        return Feature(f"REST: {label}", lambda: send(organiser, method, path, **body))

    _, club = found(organiser)
    yield Feature("REST: found a club", found, site.player)
    yield Feature(
        "REST: delete a club",
        lambda made: send(made[0], "DELETE", made[1]),
        lambda: found(site.player()),
    )
    yield site.page("an invitation to a club", f"/{club}/join/{invited()[1]}")
    yield Feature("REST: join a club", join, invited)
    yield Feature(
        "REST: leave a club",
        lambda member: send(member, "DELETE", f"{club}/membership"),
        lambda: join(invited()),
    )
    yield Feature("REST: remove a member", lambda path: send(organiser, "DELETE", path), new_member)
    yield change("promote a member", "PATCH", new_member(), is_organiser=True)
    yield change("rename a club", "PATCH", club, name="Wednesdays")
    yield change("replace an invitation", "POST", f"{club}/invitation")
    weekly = change("order a weekly tournament", "PUT", f"{club}/weekly", **WEEKLY)
    yield weekly
    yield Feature(
        "REST: stop a weekly tournament",
        lambda _: send(organiser, "DELETE", f"{club}/weekly"),
        weekly.call,
    )
