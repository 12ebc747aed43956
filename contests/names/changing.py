"""Changes a name or title for a moderator, logs that, and tells the pages that show it."""

from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from accounts.access import announce_change
from accounts.lookalikes import fold
from accounts.models import NameChange, User
from contests.models import Contest, Entry
from contests.names.kinds import ACCOUNT, CONTEST, NICKNAMES, TextKind
from contests.phases import surely_over_if_closed_by


class ChangedMeanwhile(Exception):
    """The text is no longer the one that the moderator saw."""


@transaction.atomic
def change_text(kind: TextKind, key: str, before: str, after: str, moderator: User) -> None:
    """Raises `ChangedMeanwhile`, or `NameTaken` for an account's name that is not free."""
    unchanged = kind.model._default_manager.filter(pk=key, **{kind.field: before})
    row: Any = unchanged.select_for_update(no_key=True).first()
    if not row:
        raise ChangedMeanwhile
    change = NameChange(kind=kind.key, key=key, before=before, after=after, by=moderator)
    if kind is ACCOUNT:
        row.username, row.renamed_at = after, timezone.now()
        row.save(update_fields=["username", "renamed_at"])
        change.player_id, change.folded_name = row.pk, fold(before)
    elif kind in NICKNAMES:
        for each in NICKNAMES:
            same = each.model._default_manager.filter(player=row.player_id, nickname=before)
            same.update(nickname=after)
        change.player_id = row.player_id
    else:
        unchanged.update(**{kind.field: after})
    change.save()
    if change.player_id:
        entered = Entry.objects.filter(player=change.player_id).values("contest")
        _revise(Q(pk__in=entered) | Q(host=change.player_id))
        announce_change(change.player_id)
    elif kind is CONTEST:
        _revise(Q(pk=key))


def _revise(which: Q) -> None:
    """Raises the revision of contests that may still be live, so that their sockets are told."""
    live = Contest.objects.filter(which, closes_at__gt=surely_over_if_closed_by())
    live.update(revision=F("revision") + 1)
