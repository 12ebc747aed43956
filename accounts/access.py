"""Open sockets outlive the request that let them in, so changes of access are announced."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from accounts.models import AccessChange

KEPT_FOR = timedelta(minutes=10)


def announce_change(player_id: int) -> None:
    """Call after a sign-out, a revoked token, a new password, a deletion or a change of privacy."""
    outdated = Q(at__lt=timezone.now() - KEPT_FOR) | Q(player_id=player_id)
    AccessChange.objects.filter(outdated).delete()
    AccessChange.objects.create(player_id=player_id)


def changes_since(moment: datetime) -> dict[int, int]:
    """Each notice's id, with its player."""
    return dict(AccessChange.objects.filter(at__gte=moment).values_list("pk", "player_id"))
