"""Records, leaderboards, accounts and the other pages."""

import re
import secrets
from collections.abc import Iterator

from benchmarks.interfaces.playing import DEAL
from benchmarks.interfaces.timing import Browser, Feature, Site, send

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
    "import": "/import",
    "help": "/help",
    "lessons": "/lessons",
    "a lesson": "/lessons/moving",
    "account": "/account/",
    "the API's documentation": "/api/v1/docs",
    "health": "/healthz",
    "settings": "/settings",
    "the way to the leaderboards": "/leaderboards/",
    "a leaderboard's rows": "/leaderboards/easy/rows",
    "the manifest": "/manifest.webmanifest",
    "the service worker": "/service-worker.js",
    "the files to keep offline": "/offline/release",
    "the viewer to keep offline": "/offline/viewer",
    "the form for an email address": "/account/email",
    "the form for a password": "/account/password",
    "an account is shut": "/account/inactive",
    "a reset was sent": "/account/reset/sent",
    "a reset is done": "/account/reset/done",
}
OWN_PAGES = {
    "profile": "/profile",
    "the records dialog": "/profile/records",
    "insights": "/profile/insights",
    "deals in order": "/deals",
}
OWN_READS = {
    "insights": "insights",
    "records": "records",
    "map of deals": "maps/easy",
    "history": "history",
    "history, filtered": "history?difficulty=hard&outcome=won",
    "history, 4,000 games back": "history?start=4000",
    "download of all games": "download",
}


def reading(site: Site) -> Iterator[Feature]:
    yield from (site.page(*each) for each in PAGES.items())
    yield from (site.read(each, each) for each in ("preferences", "schema"))
    for label, board in BOARDS.items():
        yield site.read(label, f"leaderboards/{board}")
        yield site.page(label, f"/leaderboards/{board}")
    yield site.socket("open a leaderboard", "leaderboards/easy")


def records(site: Site) -> Iterator[Feature]:
    veteran = site.player(site.credentials["veteran"]), site.sign_in(site.visitor(), "veteran")
    for name, player, browser in ("regular", site.regular, site.browser), ("veteran", *veteran):
        whose = ", the veteran's" if name == "veteran" else ""
        yield from (site.page(label + whose, path, browser) for label, path in OWN_PAGES.items())
        yield from (site.read(label + whose, path, player) for label, path in OWN_READS.items())
        yield site.read(f"public profile{whose}", f"players/{name}")
        yield site.page(f"public profile{whose}", f"/players/{name}")


def accounts(site: Site) -> Iterator[Feature]:
    password = secrets.token_urlsafe()

    def sign_up(browser: Browser) -> Browser:
        browser.submit("/account/sign-up", username=f"n{secrets.token_hex(6)}", password1=password)
        return browser

    def change(**changes: object) -> None:
        send(site.regular, "PATCH", "preferences", **changes)

    def make_token() -> str:
        page = member.post("/account/", name=secrets.token_hex(6)).raise_for_status().text
        return str(re.findall(r"/account/tokens/\d+/revoke", page)[-1])

    visitor, member = site.visitor, sign_up(site.visitor())
    yield Feature("Page: make a token and revoke it", lambda: member.submit(make_token()))
    yield Feature("Page: dismiss a renaming", lambda: member.submit("/account/name-seen"))
    yield Feature("Page: ask for a new link", lambda: member.submit("/account/email/again"))
    yield Feature(
        "Page: sign out",
        lambda browser: browser.submit("/account/sign-out"),
        lambda: site.sign_in(visitor()),
    )
    yield Feature(
        "REST: a browser's guest session",
        lambda browser: browser.post("/api/v1/session").raise_for_status(),
        visitor,
    )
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
