"""Says who belongs to a club. To anyone else, the club does not exist."""

from django.db.models import QuerySet

from contests.models import Club, Membership
from games.errors import Forbidden, NotFound


def is_member(club_id: str, player_id: int | None) -> bool:
    return bool(player_id) and Membership.objects.filter(club=club_id, player=player_id).exists()


def is_organiser(club_id: str, player_id: int | None) -> bool:
    organisers = Membership.objects.filter(club=club_id, is_organiser=True)
    return bool(player_id) and organisers.filter(player=player_id).exists()


def membership_of(club_id: str, player_id: int | None) -> Membership:
    """Returns the player's membership, with its club. Raises `NotFound` for an outsider."""
    own = Membership.objects.filter(club=club_id, player=player_id)
    if membership := own.select_related("club", "player").first():
        return membership
    raise NotFound("club")


def as_organiser(club_id: str, player_id: int) -> Membership:
    """Locks the club for a change, and returns the membership of the organiser who makes it."""
    lock_club(club_id)
    membership = membership_of(club_id, player_id)
    if not membership.is_organiser:
        raise Forbidden("not_an_organiser", "Only an organiser of the club may do that.")
    return membership


def lock_club(club_id: str) -> None:
    """Makes other changes to the club wait until this transaction ends."""
    list(Club.objects.filter(pk=club_id).select_for_update(no_key=True))


def players_in(club_id: str) -> QuerySet[Membership, int]:
    """Returns the members' player ids, which can also serve as a subquery."""
    return Membership.objects.filter(club=club_id).values_list("player", flat=True)
