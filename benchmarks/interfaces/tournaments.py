"""Tournaments: reading the largest, and holding and entering small ones."""

from collections.abc import Iterator

from benchmarks.interfaces.timing import Feature, Site, get, post, send
from tests.support.client import Player


def tournaments(site: Site) -> Iterator[Feature]:
    host, largest = site.regular, f"tournaments/{site.credentials['tournament']}"
    yield site.read("the largest tournament", largest)
    yield site.read("the largest tournament, last page", f"{largest}?start=950")
    yield site.read("the largest tournament's spreadsheet", f"{largest}/results.csv")
    yield site.page("the largest tournament", f"/{largest}")
    yield site.page("the largest tournament, for a projector", f"/{largest}?view=projector")
    yield site.socket("open the largest tournament", largest)
    with site.open_socket(largest):
        yield site.socket("open the largest tournament, beside a viewer", largest)
    yield site.read("own tournaments", "tournaments")
    yield site.page("the form for a tournament", "/tournaments/new")

    entrant = f"{largest}/entrants/{get(host, largest)['results'][0]['entrant']}"
    yield Feature(
        "REST: remove an entrant and put them back",
        lambda: [send(host, method, entrant) for method in ("DELETE", "PUT")],
    )

    def hold(deals: int = 3) -> str:
        return f"tournaments/{post(host, 'tournaments', deals=deals)['id']}"

    def closed() -> str:
        post(host, f"{(held := hold())}/close")
        return held

    def joined() -> Player:
        post(guest := site.player(), f"{small}/entry")
        return guest

    def ask_for_cards(guest: Player) -> None:
        with site.open_socket(small, guest) as socket:
            socket.send({"type": "attempt"})
            assert socket.until("state", "refused")[-1]["type"] == "state"

    small = hold()
    yield Feature("REST: hold a tournament of 3 deals", hold)
    yield Feature("REST: hold a tournament of 50 deals", lambda: hold(50))
    yield Feature(
        "REST: join a tournament", lambda guest: post(guest, f"{small}/entry"), site.player
    )
    yield Feature(
        "REST: leave a tournament", lambda guest: send(guest, "DELETE", f"{small}/entry"), joined
    )
    yield Feature(
        "REST: a tournament's deal", lambda guest: post(guest, f"{small}/attempt"), joined
    )
    yield Feature("Socket: open a tournament and get its deal", ask_for_cards, joined)
    yield Feature("REST: close a tournament", lambda held: post(host, f"{held}/close"), hold)
    yield Feature("REST: hold a tournament again", lambda held: post(host, f"{held}/again"), closed)
