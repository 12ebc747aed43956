"""Makes, renames and deletes clubs, and replaces their invitations."""

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.access import announce_changes
from accounts.fair_use import limits
from accounts.renaming import as_moderated
from contests.clubs.membership import as_organiser, players_in
from contests.models import Club, Contest, Entry, Membership, Tournament, Weekly
from contests.models.clubs import new_invitation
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

    Players keep their games, and those refer to their tournaments. So a tournament that was played
    is only closed, and stays in a club with no name, no members and no invitation.
    """
    announce_changes(list(players_in(club_id)))
    Membership.objects.filter(club=club_id).delete()
    Weekly.objects.filter(club=club_id).delete()
    tournaments = Tournament.objects.filter(club=club_id)
    tournaments.filter(opens_at__gt=timezone.now()).delete()
    close_early(tournaments)
    tournaments.update(title="")
    Contest.objects.filter(tournament__club=club_id).update(title="")
    tournaments.exclude(Exists(Entry.objects.filter(contest__tournament=OuterRef("pk")))).delete()
    if tournaments.exists():
        Club.objects.filter(pk=club_id).update(name="", invitation="")
    else:
        Club.objects.filter(pk=club_id).delete()


def _checked(name: str) -> str:
    if not (name := name.strip()):
        raise BadInput("bad_request", "A club needs a name.")
    return name
