"""Lists what the site's menu and header link to. A new feature needs one more `Link` here."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django import template
from django.template.context import Context

register = template.Library()


@dataclass(frozen=True)
class Link:
    label: str
    path: str
    icon: str
    summary: str
    shortcut: str = ""  # Its name in the header of a wide screen, if it is shown there.
    dialog: str = ""  # A page that has the dialog with this id opens it, and does not leave.
    needs_account: bool = False

    def covers(self, path: str) -> bool:
        """Says whether a page is this entry's own, or one below it."""
        if self.path in ("/", "/games/"):  # The addresses below these belong to single games.
            return path == self.path
        return f"{path}/".startswith(f"{self.path.rstrip('/')}/")


MENU = {
    "Play": [
        Link("Your game", "/", "cards", "Back to the table", shortcut="Play"),
        Link("Deals in order", "/deals", "map", "A map of your wins", shortcut="Deals"),
        Link("Daily", "/daily", "calendar", "Three new deals a day", shortcut="Daily"),
        Link("Puzzles", "/puzzles", "puzzle", "Keep the win alive", shortcut="Puzzles"),
        Link("The ladder", "/ladder", "ladder", "Wins in a row, no hints", shortcut="Ladder"),
        Link("Contests and races", "/contests/", "flag", "Play a friend", shortcut="Contests"),
    ],
    "Learn": [
        Link("Lessons", "/lessons", "lessons", "Learn by playing", shortcut="Lessons"),
        Link("How to play", "/help", "help", "Rules, controls and keys", dialog="help-dialog"),
    ],
    "Explore": [
        Link("Tournaments", "/contests/#tournaments", "records", "Hold one, or find yours"),
        Link("Clubs", "/clubs", "club", "Your own group and season"),
        Link("Leaderboards", "/leaderboards/", "podium", "The best wins", shortcut="Leaderboards"),
        Link("Games to watch", "/games/", "watch", "Live, recent and notable"),
        Link("Import", "/import", "import", "Paste a board or a solution"),
    ],
    "You": [
        Link("Profile and records", "/profile", "records", "Streaks, bests and past games"),
        Link("Settings", "/settings", "settings", "Taps, looks, sound", dialog="settings-dialog"),
        Link("Account", "/account/", "player", "Password, signing out", needs_account=True),
    ],
}


@register.simple_tag(takes_context=True)
def menu_groups(context: Context) -> dict[str, list[tuple[Link, bool]]]:
    """Returns this viewer's entries by group, each with whether the page belongs to it."""
    # The pages for a server fault are rendered without a request.
    path = getattr(context.get("request"), "path", "")
    has_account = getattr(context.get("user"), "is_authenticated", False)
    return {
        title: [
            (each, bool(path) and each.covers(path))
            for each in entries
            if has_account or context.get("for_nobody") or not each.needs_account
        ]
        for title, entries in MENU.items()
    }


@register.simple_tag(takes_context=True)
def way_back(context: Context) -> str:
    """Returns the query that brings a player back to this page after signing in or up."""
    request = context.get("request")
    if request and request.path.startswith("/account/"):
        path = context.get("redirect_field_value")
    else:
        path = request and request.method == "GET" and request.get_full_path()
    return f"?{urlencode({'next': path}, safe='/')}" if path else ""
