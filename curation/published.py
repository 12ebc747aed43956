"""The published collections, as players meet them."""

from datetime import datetime

from django.db.models import Max
from msgspec import Struct

from curation.models import Collection, CollectionEntry, Feedback, RatedDeal
from games.domain.decide import opening
from games.domain.difficulties import EASY, RATED, Difficulty
from games.domain.events import Dealt
from games.errors import NotFound
from games.models import GameSummary
from games.rules.board import CELLS
from games.rules.errors import Refusal


class CollectionProgress(Struct):
    """`met` and `won` are the caller's, and empty for a stranger."""

    version: int
    deals: list[int]
    met: list[int]
    won: list[int]


def published_deals(difficulty: Difficulty) -> list[int]:
    return [number for _, number in _published(difficulty)]


def progress(difficulty: Difficulty, player_id: int | None) -> CollectionProgress:
    entries = _published(difficulty)
    if not entries:
        raise NotFound("published collection")
    deals = [number for _, number in entries]
    last_met = _last_met(player_id)
    solo_games = GameSummary.objects.filter(owner=player_id, origin="solo")
    wins = solo_games.filter(difficulty=difficulty.key, outcome="won")
    won = set(wins.values_list("deal", flat=True))
    return CollectionProgress(
        entries[0][0], deals, [n for n in deals if n in last_met], [n for n in deals if n in won]
    )


def next_deal(difficulty: Difficulty, player_id: int) -> int:
    """The first deal that the player has not met, or else the one that they met longest ago."""
    deals = published_deals(difficulty)
    if not deals:
        raise Refusal("no_collection", f"There are no {difficulty.label} deals at the moment.")
    last_met = _last_met(player_id)
    unmet = [number for number in deals if number not in last_met]
    return unmet[0] if unmet else min(deals, key=last_met.__getitem__)


def opening_as_rated(number: int, difficulty: Difficulty) -> Dealt:
    """At a rated difficulty, a deal outside the published collection is played at `easy`."""
    if not difficulty.rated:
        return opening(number, difficulty)
    entries = CollectionEntry.objects.filter(deal=number, collection__difficulty=difficulty.key)
    statuses = set(entries.values_list("collection__status", flat=True))
    if Collection.Status.PUBLISHED in statuses:
        return opening(number, difficulty)
    return opening(number, EASY, "retired" if Collection.Status.RETIRED in statuses else "outside")


def par_line(dealt: Dealt) -> list[str] | None:
    """The stored win of a rated deal. Deals are rated with four cells only."""
    if dealt.deal and len(dealt.layout.cells) == len(CELLS):
        for rated in RatedDeal.objects.filter(pk=dealt.deal).exclude(line=""):
            return rated.line.split()
    return None


def give_feedback(game_id: str, player_id: int, answer: str) -> None:
    games = GameSummary.objects.filter(pk=game_id, owner=player_id, origin="solo")
    if not games.filter(difficulty__in=RATED, counts=True).exists():
        raise NotFound("finished rated game of yours")
    Feedback.objects.update_or_create(game_id=game_id, defaults={"answer": answer})


def _published(difficulty: Difficulty) -> list[tuple[int, int]]:
    """Each deal with its collection's version. One query, so a publication cannot split them."""
    entries = CollectionEntry.objects.filter(
        collection__difficulty=difficulty.key, collection__status=Collection.Status.PUBLISHED
    )
    rows = entries.values_list("collection__version", "deal_id")
    return [(version or 0, number) for version, number in rows]


def _last_met(player_id: int | None) -> dict[int, datetime]:
    games = GameSummary.objects.filter(owner=player_id).values_list("deal")
    return dict(games.annotate(Max("started_at")))
