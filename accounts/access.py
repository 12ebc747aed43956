"""Notices that tell every server process when a player's access has changed.

A socket is checked when it opens, and may stay open for hours. A notice has it checked again.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from accounts.models import AccessChange

KEPT_FOR = timedelta(minutes=10)


def announce_change(player_id: int) -> None:
    """Has the player's sockets checked again.

    Call it after a sign-out, a revoked token, a new password, a deletion or a change of privacy.
    """
    announce_changes([player_id])


def announce_changes(player_ids: Sequence[int]) -> None:
    outdated = Q(at__lt=timezone.now() - KEPT_FOR) | Q(player_id__in=player_ids)
    AccessChange.objects.filter(outdated).delete()
    AccessChange.objects.bulk_create(AccessChange(player_id=each) for each in player_ids)


def changes_since(moment: datetime) -> dict[int, int]:
    """Returns the player's id for each notice since then, by the notice's id."""
    return dict(AccessChange.objects.filter(at__gte=moment).values_list("pk", "player_id"))
