"""Records, leaderboards, accounts and the other pages."""

import secrets
from collections.abc import Iterator

from benchmarks.interfaces.playing import DEAL
from benchmarks.interfaces.timing import Browser, Feature, Site
from tests.support.client import Socket

BOARDS = {
    "a leaderboard": "easy",
    "a leaderboard of the week": "standard?by=time&period=week&wins=all",
    "a leaderboard of a deal": f"easy?deal={DEAL}",
    "a leaderboard, 5,000 rows down": "easy?start=5000",
}
PAGES = {
    "the board": "/",
    "a deal": f"/deal/{DEAL}",
    "a deal's picture": f"/deal/{DEAL}/picture.png",
    "finished games": "/games/",
    "profile": "/profile",
    "the records dialog": "/profile/records",
    "deals in order": "/deals",
    "import": "/import",
    "help": "/help",
    "lessons": "/lessons",
    "a lesson": "/lessons/moving",
    "account": "/account/",
    "the API's documentation": "/api/v1/docs",
    "health": "/healthz",
}
READS = {
    "records": "records",
    "map of deals": "maps/easy",
    "history": "history",
    "history, filtered": "history?difficulty=hard&outcome=won",
    "history, 4,000 games back": "history?start=4000",
    "download of all games": "download",
    "preferences": "preferences",
    "schema": "schema",
}


def reading(site: Site) -> Iterator[Feature]:
    yield from (site.page(*each) for each in PAGES.items())
    yield from (site.read(*each) for each in READS.items())
    for label, board in BOARDS.items():
        yield site.read(label, f"leaderboards/{board}")
        yield site.page(label, f"/leaderboards/{board}")
    yield Feature(
        "Socket: open a leaderboard",
        lambda: Socket(site.server, "/ws/leaderboards/easy").connection.close(),
    )


def accounts(site: Site) -> Iterator[Feature]:
    password = secrets.token_urlsafe()

    def sign_up(browser: Browser) -> Browser:
        browser.submit("/account/sign-up", username=f"n{secrets.token_hex(6)}", password1=password)
        return browser

    def visitor() -> Browser:
        return Browser(site.server)

    def change(**changes: object) -> None:
        site.regular.http.patch("preferences", json=changes).raise_for_status()

    yield Feature("Page: sign up", sign_up, visitor)
    yield Feature("Page: sign in", site.sign_in, visitor)
    yield Feature(
        "Page: ask for a password reset",
        lambda browser: browser.submit("/account/reset", email="nobody@example.com"),
        visitor,
    )
    yield Feature(
        "Page: delete a new account",
        lambda browser: browser.submit("/account/delete", password=password),
        lambda: sign_up(visitor()),
    )
    yield Feature("REST: change a preference", lambda: change(theme="dark"))
    yield Feature(
        "REST: go public",
        lambda _: change(private_games=False),
        lambda: change(private_games=True),
    )
