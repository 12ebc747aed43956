"""Lists the themes, with how a player has done at each."""

from collections import Counter

from django.db.models import Count
from msgspec import Struct

from training.insights.latest import ask_for_studies
from training.models import StoredPuzzle
from training.puzzles.puzzle import THEMES
from training.puzzles.skills import counted_outcomes


class ThemeOnOffer(Struct):
    """`tried` and `solved` count your first tries."""

    key: str
    title: str
    idea: str
    puzzles: int
    tried: int
    solved: int


class Offer(Struct):
    """`own` counts the puzzles that were cut from your lost games, and `studying` the games
    that are still being looked at.
    """

    results: list[ThemeOnOffer]
    own: int
    studying: int = 0


def offer_to(player_id: int | None) -> Offer:
    offered = StoredPuzzle.objects.filter(is_withdrawn=False)
    sizes = dict(offered.filter(owner=None).values_list("theme").annotate(size=Count("*")))
    tries: Counter[tuple[str, bool]] = Counter()
    if player_id:
        tries.update(
            counted_outcomes(player_id).values_list("game__puzzle_game__puzzle__theme", "solved")
        )
    themes = [
        ThemeOnOffer(
            key, *theme, sizes[key], tries[key, True] + tries[key, False], tries[key, True]
        )
        for key, theme in THEMES.items()
        if key in sizes
    ]
    if not player_id:
        return Offer(themes, own=0)
    studying = sum(game.is_waiting for game in ask_for_studies(player_id))
    return Offer(themes, offered.filter(owner=player_id).count(), studying)
