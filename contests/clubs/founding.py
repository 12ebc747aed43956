"""Makes, renames and deletes clubs, and replaces their invitations."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.access import announce_changes
from accounts.fair_use import limits
from accounts.models import NameChange
from accounts.renaming import as_moderated
from contests.clubs.membership import as_organiser, players_in
from contests.models import (
    Club,
    Contest,
    Entrant,
    Entry,
    Membership,
    Scoresheet,
    Ticket,
    Tournament,
    Weekly,
)
from contests.models.clubs import new_invitation
from contests.names.kinds import CLUB, TOURNAMENT
from contests.tournaments.hosting import close_early
from games import storage
from games.errors import within
from games.rules.errors import BadInput, Refusal
from games.store.locks import lock_anyone

MOST_CLUBS = 50


@transaction.atomic
def make_club(player_id: int, name: str, nickname: str = "") -> Membership:
    """Makes a club, and returns the membership of its first organiser."""
    name = _checked(name)
    within(limits.CLUBS, player_id)
    require_room_for_a_club(player_id)
    storage.spend(player_id, storage.CLUB + storage.MEMBERSHIP)
    club = Club.objects.create(name=name)
    nickname = as_moderated(nickname, player_id)
    return club.memberships.create(player_id=player_id, is_organiser=True, nickname=nickname)


def require_room_for_a_club(player_id: int) -> None:
    lock_anyone([player_id])
    if Membership.objects.filter(player=player_id).count() >= MOST_CLUBS:
        raise Refusal("too_many_clubs", f"You can be in {MOST_CLUBS} clubs. Leave one first.")


@transaction.atomic
def rename_club(club_id: str, player_id: int, name: str) -> None:
    within(limits.CLUB_CHANGES, player_id)
    as_organiser(club_id, player_id)
    Club.objects.filter(pk=club_id).update(name=_checked(name))


@transaction.atomic
def replace_invitation(club_id: str, player_id: int) -> None:
    within(limits.CLUB_CHANGES, player_id)
    as_organiser(club_id, player_id)
    Club.objects.filter(pk=club_id).update(invitation=new_invitation())


@transaction.atomic
def delete_club(club_id: str, player_id: int) -> None:
    as_organiser(club_id, player_id)
    dissolve(club_id)


def dissolve(club_id: str) -> None:
    """Ends a club, which the caller has locked.

    Players keep their games, and those refer to their deals. So a tournament that was played is
    emptied of all else, and stays in a club with no name and no members until its last game goes.
    """
    announce_changes(list(players_in(club_id)))
    tournaments = Tournament.objects.filter(club=club_id)
    NameChange.objects.filter(
        Q(kind=CLUB.key, key=club_id) | Q(kind=TOURNAMENT.key, key__in=tournaments.values("pk"))
    ).update(before="", after="")
    Membership.objects.filter(club=club_id).delete()
    Weekly.objects.filter(club=club_id).delete()
    Entrant.objects.filter(tournament__club=club_id).delete()
    Ticket.objects.filter(tournament__club=club_id).delete()
    Scoresheet.objects.filter(tournament__club=club_id).delete()
    close_early(tournaments)
    tournaments.update(title="", host=None)
    Contest.objects.filter(tournament__club=club_id).update(title="", host=None)
    Club.objects.filter(pk=club_id).update(name="", invitation="")
    delete_remains(Club.objects.filter(pk=club_id))


def delete_remains(dissolved: QuerySet[Club]) -> None:
    """Deletes whatever no game refers to, of these dissolved clubs."""
    is_played = Exists(Entry.objects.filter(contest__tournament=OuterRef("pk")))
    Tournament.objects.filter(club__in=dissolved).exclude(is_played).delete()
    dissolved.filter(tournaments=None).delete()


def _checked(name: str) -> str:
    if not (name := name.strip()):
        raise BadInput("bad_request", "A club needs a name.")
    return name
