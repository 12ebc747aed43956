"""Removes players in short transactions. Their games go to an account, or are deleted too."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet
from more_itertools import constrained_batches

from accounts.models import User
from games import hooks
from games.models import Game, GameSummary, Help, StoredEvent
from games.store.following import regrading
from games.store.locks import lock_games, lock_players
from games.store.pieces import deleting, key_batches, piece
from games.store.projection import projectors
from games.store.read import latest_versions

EVENTS_PURGED_A_PIECE = 600
# Deleting a game's other rows takes as long as deleting this many events.
EVENTS_A_GAME = 10


def handing_over(guest_id: int, account_id: int) -> Iterator[float]:
    """Gives everything of a guest's to an account, and deletes the guest."""
    yield from _moving(guest_id, account_id)
    yield from regrading([account_id])
    yield piece(_remove_guest, guest_id, account_id)


def purging(player_ids: Sequence[int]) -> Iterator[float]:
    """Deletes players and all that is theirs.

    They must already be marked as guests, so that regrading takes them off the leaderboards.
    """
    yield from regrading(player_ids)
    for game_ids in key_batches(Game.objects.filter(owner__in=player_ids)):
        sizes = {pk: EVENTS_A_GAME + (last or 0) for pk, last in latest_versions(game_ids).items()}
        for some in constrained_batches(
            sizes, EVENTS_PURGED_A_PIECE, get_len=sizes.__getitem__, strict=False
        ):
            yield piece(Game.objects.filter(pk__in=some).delete)
    yield from deleting(Help.objects.filter(player__in=player_ids))
    for app in hooks.player_rows():
        yield from app.purging(player_ids)
    yield piece(User.objects.filter(pk__in=player_ids).delete)


def _moving(guest_id: int, account_id: int) -> Iterator[float]:
    """Moves a guest's rows to an account. Open games go first, since the next page shows one."""
    games = GameSummary.objects.filter(owner=guest_id)
    for rows in (
        games.filter(outcome="").order_by("-started_at"),
        Game.objects.filter(owner=guest_id),
    ):
        for some in key_batches(rows):
            yield piece(_move_games, some, guest_id, account_id)
    for app in hooks.player_rows():
        yield from app.handing_over(guest_id, account_id)
    for some in key_batches(Help.objects.filter(player=guest_id)):
        yield piece(_move_help, some, account_id)


def _move_games(game_ids: Sequence[str], guest_id: int, account_id: int) -> None:
    lock_games(game_ids)
    Game.objects.filter(pk__in=game_ids).update(owner=account_id)
    for projector in projectors():
        projector.hand_over(game_ids, account_id)
    # Watching a game that turns out to be one's own was no help.
    own = _begun_online().filter(pk__in=game_ids)
    watching = Help.objects.filter(player=account_id, watched__in=own.values("pk"))
    watching.filter(layout__in=own.values("layout")).delete()


def _begun_online() -> QuerySet[GameSummary]:
    """The games whose ids the server chose. A device could take the id of a deleted game."""
    return GameSummary.objects.filter(uploaded_at=None)


def _move_help(help_ids: Sequence[int], account_id: int) -> None:
    """Moves records of help to an account. If both had the same help, the earlier time is kept."""
    lock_players([account_id])
    moving = Help.objects.filter(pk__in=help_ids)
    own = _begun_online().filter(pk__in=moving.values("watched"), owner=account_id).values("pk")
    rows = list(moving.exclude(watched__in=own).values_list("layout", "watched", "at"))
    theirs = Help.objects.filter(player=account_id, layout__in=moving.values("layout"))
    known = {(each.layout, each.watched): each.at for each in theirs}
    moving.delete()
    Help.objects.bulk_create(
        [
            Help(
                player_id=account_id,
                layout=layout,
                watched=watched,
                at=min(at, known.get((layout, watched), at)),
            )
            for layout, watched, at in rows
        ],
        update_conflicts=True,
        unique_fields=["player", "layout", "watched"],
        update_fields=["at"],
    )


def _remove_guest(guest_id: int, account_id: int) -> None:
    """Deletes the guest, after moving any game that a request has added in the meantime."""
    for guest in User.objects.select_for_update().filter(pk=guest_id):
        if list(_moving(guest_id, account_id)):
            list(regrading([account_id]))
        guest.delete()


def idle_guests(since: datetime) -> QuerySet[User]:
    """Finds the guests who have neither visited nor played since then."""
    recent = StoredEvent.objects.filter(
        game__owner=OuterRef("pk"), at__gte=since.timestamp() * 1000
    )
    guests = User.objects.filter(is_guest=True, date_joined__lt=since).exclude(
        last_login__gte=since
    )
    return guests.exclude(Exists(recent))
