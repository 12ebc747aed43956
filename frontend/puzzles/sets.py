"""Reads which set of puzzles an address asks for: all of them, one theme's, or the player's own."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest

from training.puzzles.puzzle import THEMES


@dataclass(frozen=True)
class PuzzleSet:
    title: str
    idea: str
    query: str

    @property
    def url(self) -> str:
        return f"/puzzles{self.query}"


MIXED = PuzzleSet("All themes", "Near your skill. The theme is named afterwards.", "")
OWN = PuzzleSet("From your games", "Positions from games that you lost. Unrated.", "?own=1")


def theme_set(key: str) -> PuzzleSet:
    return PuzzleSet(THEMES[key].title, THEMES[key].idea, f"?theme={key}")


def chosen_set(request: HttpRequest) -> PuzzleSet:
    """Raises `Http404` for a theme that does not exist."""
    if request.GET.get("own") == "1":
        return OWN
    if not (key := request.GET.get("theme")):
        return MIXED
    if key not in THEMES:
        raise Http404
    return theme_set(key)
