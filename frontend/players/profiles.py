"""Gathers a public profile. The page and the API show only what is in `PublicProfile`."""

from datetime import datetime

from django.utils import timezone
from msgspec import Struct

from accounts.deletion import FORMER_STAFF
from accounts.models import User
from contests.models import LadderStanding
from games.errors import NotFound
from leaderboard.best_wins import bring_up_to_date
from leaderboard.moderation import is_banned
from leaderboard.notable import Finished, recent_of
from leaderboard.public_records import PublicRecords, public_records_of
from training.models import SettledSkill


class LadderStreaks(Struct):
    """An account's current and best streak on one ladder, each with the id of its climb."""

    cells: int
    streak: int
    best: int
    climb: str | None
    best_climb: str


class PublicProfile(Struct):
    """`records` has each difficulty played, as of `counted_at`. `skill` is null until settled."""

    player: str
    records: dict[str, PublicRecords]
    counted_at: datetime
    ladders: list[LadderStreaks]
    skill: int | None
    games: list[Finished]


def profile_named(name: str) -> PublicProfile:
    """Raises the same `NotFound` for a private account, a guest and a name that nobody has."""
    # Two accounts from before an upgrade may differ only in case, so the exact name comes first.
    player = min(User.objects.named(name), key=lambda each: each.username != name, default=None)
    if not player or player.is_guest or player.private_games or player.username == FORMER_STAFF:
        raise NotFound("public profile")
    if is_banned(player.pk):
        return PublicProfile(player.username, {}, timezone.now(), [], None, [])
    bring_up_to_date()
    counted = public_records_of(player.pk)
    skill = SettledSkill.objects.filter(pk=player.pk).first()
    return PublicProfile(
        player.username,
        counted.records,
        counted.at,
        _ladders(player),
        round(skill.skill) if skill else None,
        recent_of(player.pk),
    )


def _ladders(player: User) -> list[LadderStreaks]:
    return [
        LadderStreaks(each.cells, each.streak, each.best, each.climb or None, each.best_climb)
        for each in LadderStanding.objects.filter(player=player, best__gt=0).order_by("-cells")
    ]
