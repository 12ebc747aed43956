"""The records on a public profile. Anyone may ask for them, so a long history's are cached."""

from datetime import datetime

from django.core.cache import cache
from django.db.models import Max
from django.utils import timezone
from msgspec import Struct, convert, json

from leaderboard.grades import not_withheld
from leaderboard.models import Result, Ruling
from leaderboard.records import records_from

CACHED_FROM_GAMES = 500
CACHED_FOR_SECONDS = 600


class PublicRecords(Struct):
    """Totals and bests, without offline games, and without wins that are held or struck."""

    played: int
    won: int
    best_moves: int | None
    best_elapsed_ms: int | None
    best_score: int | None
    streak: int
    best_streak: int


class Counted(Struct):
    """A player's records at each difficulty that they have played, as they stood at one moment."""

    records: dict[str, PublicRecords]
    at: datetime
    latest_ruling: datetime | None


def public_records_of(player_id: int) -> Counted:
    """Counts the records, unless a cached count is recent and no ruling has been made since."""
    key = f"public-records-{player_id}"
    latest_ruling = Ruling.objects.aggregate(latest=Max("at"))["latest"]
    if stored := cache.get(key):
        cached = json.decode(stored, type=Counted)
        if cached.latest_ruling == latest_ruling:
            return cached
    theirs = Result.objects.filter(owner=player_id)
    records = {
        difficulty: convert(each, PublicRecords, from_attributes=True)
        for difficulty, each in records_from(not_withheld(theirs.filter(uploaded_at=None))).items()
        if each.played
    }
    counted = Counted(records, timezone.now(), latest_ruling)
    # The games that do not count have to be read too, so they also make a history long.
    if theirs[CACHED_FROM_GAMES - 1 :].exists():
        cache.set(key, json.encode(counted), CACHED_FOR_SECONDS)
    return counted
