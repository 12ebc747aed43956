"""Contests of every kind, a club with its tournaments, and the ladder."""

from datetime import date, timedelta

from tests.browser.positions import BLOCKING
from tools.freezing.visitor import Visitor


def hold_contests(member: Visitor, guest: Visitor) -> None:
    portal = member.post("contests", deal=1, difficulty="easy", title="Ünïcode ♠")["id"]
    race = member.post("contests", deal=1, difficulty="easy", kind="race")["id"]
    for racer in member, guest:
        racer.post(f"races/{race}/seat", ready=True)
    member.wait_for(f"races/{race}", "status", "open")
    for contest in portal, race:
        member.win(member.post(f"contests/{contest}/attempt"))
        entry = {"name": "Ada", **({"reference": "r1"} if contest == portal else {})}
        guest.play(guest.post(f"contests/{contest}/attempt", **entry), *BLOCKING)
    rematch = member.post(f"races/{race}/rematch")["id"]

    cut_short = member.post("contests", difficulty="hard", kind="friend", references=["r1"])["id"]
    guest.play(guest.post(f"contests/{cut_short}/attempt", reference="r1"), "1a")
    member.post(f"contests/{cut_short}/close")
    member.will_read("contests", f"races/{race}", f"races/{rematch}")
    member.will_read(*(f"contests/{each}" for each in (portal, race, cut_short)))


def play_dailies(member: Visitor, guest: Visitor, today: date) -> None:
    daily = f"daily-{today}-relaxed"
    won = member.win(member.post(f"contests/{daily}/attempt"))
    guest.play(guest.post(f"contests/{daily}/attempt"), "1a")
    member.win(member.post(f"dailies/daily-{today - timedelta(days=2)}-relaxed/game"))
    # The seal refuses the review and the verdict.
    member.will_read("dailies", f"games/{won['id']}/review")
    member.will_read(f"contests/{daily}", f"contests/{daily}/verdict")


def run_a_club(member: Visitor, guest: Visitor, rival: Visitor, outsider: Visitor) -> None:
    club = member.post("clubs", name="Évening ♣")
    path = f"clubs/{club['id']}"
    guest.post(f"{path}/members", invitation=club["invitation"], nickname="Ada")
    rival.post(f"{path}/members", invitation=club["invitation"])
    weekly = {"weekday": 4, "time": "19:30", "zone": "Europe/London", "undo": True}
    member.ask("PUT", f"{path}/weekly", difficulty="easy", deals=3, **weekly)

    terms = {"difficulty": "easy", "deals": 2, "rank_by": "time", "undo": True}
    made = member.post("tournaments", title="First night", club=club["id"], **terms)
    closed = f"tournaments/{made['id']}"
    for player in member, member, guest:
        player.win(player.post(f"{closed}/attempt"))
    guest.play(guest.post(f"{closed}/attempt"), "1a", "undo", "2a")
    rival.play(rival.post(f"{closed}/attempt"), "1a")
    [removed] = [row for row in member.get(closed)["results"] if row["player"] == rival.name]
    member.ask("DELETE", f"{closed}/entrants/{removed['entrant']}")
    member.post(f"{closed}/close")
    again = f"tournaments/{member.post(f'{closed}/again')['id']}"
    member.play(member.post(f"{again}/attempt"), "1a")
    member.get(f"{path}/season")  # this stores the points

    invited = rival.post("tournaments", difficulty="hard", deals=1, references=["r2", "r3"])
    public = f"tournaments/{invited['id']}"
    outsider.post(f"{public}/entry", name="Grace", reference="r2")
    parts = "", "/members", "/tournaments", "/season", "/leaderboards/easy", "/ladder/4"
    member.will_read("clubs", "tournaments", closed, again, *(path + part for part in parts))
    guest.will_read(path, closed)
    rival.will_read(public)
    outsider.will_read(path, closed, public)


def climb(member: Visitor) -> None:
    """Leaves a climb that has ended, and another with a game in play."""
    for _ in range(2):
        member.win(member.post("ladder/4/game"))
    member.play(member.post("ladder/4/game"), "1a", "undo", "abandon")
    member.win(member.post("ladder/4/game"))
    member.play(member.post("ladder/4/game"), "1a")
    member.will_read("ladder", "ladder/4", "ladder/4?by=best", "ladder/4/climbs")
