"""The curators' and moderators' pages."""

import re
from collections.abc import Iterator

from benchmarks.interfaces.playing import DEAL, won_game
from benchmarks.interfaces.timing import Feature, Site

WINS, BANS = "/admin/leaderboard/result/", "/admin/leaderboard/ban/"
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
}


def admin(site: Site) -> Iterator[Feature]:
    browser, game = site.browser, won_game(site.regular)
    rated = site.regular.http.get("collections/relaxed").json()["deals"][-1]  # the first is sealed
    pages = PAGES | {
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
    yield Feature(
        "Admin: release a win",
        lambda: browser.submit(f"{WINS}?status=all", action="release", _selected_action=game),
    )
    yield Feature(
        "Admin: lift a ban",
        lambda _: browser.submit(BANS, action="lift", _selected_action=1),
        lambda: browser.submit(f"{BANS}add/", player="regular", reason="To be lifted"),
    )
