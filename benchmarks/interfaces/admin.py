"""The curators' and moderators' pages."""

import re
import secrets
from collections.abc import Iterator

from benchmarks.interfaces.playing import DEAL, won_game
from benchmarks.interfaces.timing import Feature, Site, get

WINS, BANS = "/admin/leaderboard/result/", "/admin/leaderboard/ban/"
HUNDRED_DEALS = "\n".join(map(str, range(1, 101)))
PAGES = {
    "home": "",
    "collections": "curation/collection/",
    "a collection": "curation/collection/1/change/",
    "export a collection": "curation/collection/1/export/",
    "a collection's misrated deals": "curation/collection/1/misrated/",
    "deals": "curation/rateddeal/",
    "misrated deals": "curation/rateddeal/misrated/",
    "candidate searches": "curation/candidatesearch/",
    "the form for a search": "curation/candidatesearch/add/",
    "games": "games/game/",
    "games of a difficulty": "games/game/?summary__difficulty=hard",
    "games of a player": "games/game/?q=regular",
    "games of a deal": f"games/game/?q={DEAL}",
    "events": "games/storedevent/",
    "held wins": "leaderboard/result/",
    "all wins": "leaderboard/result/?status=all",
    "wins of a player": "leaderboard/result/?q=regular",
    "bans": "leaderboard/ban/",
    "accounts": "accounts/user/",
    "guests": "accounts/user/?kind=guests",
    "accounts by name": "accounts/user/?q=regular",
    "an account": "accounts/user/1/change/",
    "an account's history": "accounts/user/1/history/",
    "the form for an account": "accounts/user/add/",
    "the form for an account's password": "accounts/user/1/password/",
    "the warning before deleting an account": "accounts/user/2/delete/",
    "groups": "auth/group/",
    "a group": "auth/group/1/change/",
    "an app's index": "curation/",
    "the form for a collection": "curation/collection/add/",
    "the warning before retiring a collection": "curation/collection/1/retire/",
    "the form for a ban": "leaderboard/ban/add/",
    "puzzles": "training/storedpuzzle/",
    "names and titles": "accounts/namechange/",
    "names and titles, searched": "accounts/namechange/?q=player99",
    "the log of names": "accounts/namechange/log/",
    "a name": "accounts/namechange/account/1/",
}


def admin(site: Site) -> Iterator[Feature]:
    browser, game = site.browser, won_game(site.regular)
    rated = site.regular.http.get("collections/relaxed").json()["deals"][-1]  # the first is sealed
    puzzle = get(site.regular, "puzzles/history")["results"][0]["puzzle"]
    [event, *_] = re.findall(r"storedevent/\d+/change/", browser.get("/admin/games/storedevent/"))
    pages = PAGES | {
        "a puzzle": f"training/storedpuzzle/{puzzle}/change/",
        "an event": f"games/{event}",
        "a deal": f"curation/rateddeal/{rated}/change/",
        "a game": f"games/game/{game}/change/",
        "events of a game": f"games/storedevent/?q={game}",
        "a win": f"leaderboard/result/{game}/change/",
    }
    yield from (site.page(label, f"/admin/{path}") for label, path in pages.items())

    def copy() -> str:
        [draft] = re.findall(r"/(\d+)/", browser.submit("/admin/curation/collection/1/copy/"))
        return f"/admin/curation/collection/{draft}/"

    yield Feature("Admin: copy a collection", copy)
    yield site.page("check a draft for publishing", f"{copy()}publish/")
    draft = copy()
    yield Feature("Admin: sort a draft", lambda: browser.submit(f"{draft}edit/", edit="sort"))
    yield Feature(
        "Admin: preview a list of deals",
        lambda: browser.post(f"{draft}import/", text=HUNDRED_DEALS).raise_for_status(),
    )
    yield Feature(
        "Admin: withdraw a puzzle and restore it",
        lambda: [
            browser.submit("/admin/training/storedpuzzle/", action=each, _selected_action=puzzle)
            for each in ("withdraw", "restore")
        ],
    )


def moderation(site: Site) -> Iterator[Feature]:
    browser, game = site.browser, won_game(site.regular)
    club = site.credentials["club"]

    def rename(before: str) -> None:
        path = f"/admin/accounts/namechange/club/{club}/"
        browser.submit(path, before=before, text=f"Club {secrets.token_hex(4)}")

    yield Feature(
        "Admin: change a club's name", rename, lambda: get(site.regular, f"clubs/{club}")["name"]
    )
    yield Feature(
        "Admin: release a win",
        lambda: browser.submit(f"{WINS}?status=all", action="release", _selected_action=game),
    )
    yield Feature(
        "Admin: lift a ban",
        lambda _: browser.submit(BANS, action="lift", _selected_action=1),
        lambda: browser.submit(f"{BANS}add/", player="regular", reason="To be lifted"),
    )
