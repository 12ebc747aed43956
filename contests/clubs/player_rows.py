"""What becomes of the memberships of a guest who signs in, or a player who is deleted."""

from collections.abc import Iterator, Sequence

from contests.clubs.founding import delete_remains
from contests.clubs.members import end_membership
from contests.clubs.membership import lock_club
from contests.models import Club, Membership
from games.store.pieces import piece


def handing_over(guest_id: int, account_id: int) -> Iterator[float]:
    for club_id in _clubs_of([guest_id]):
        yield piece(_hand_over, club_id, guest_id, account_id)


def purging(player_ids: Sequence[int]) -> Iterator[float]:
    for club_id in _clubs_of(player_ids):
        yield piece(_take_out, club_id, player_ids)
    yield piece(delete_remains, Club.objects.filter(invitation=""))


def _clubs_of(player_ids: Sequence[int]) -> set[str]:
    return set(Membership.objects.filter(player__in=player_ids).values_list("club", flat=True))


def _hand_over(club_id: str, guest_id: int, account_id: int) -> None:
    """Gives a guest's membership to an account. If both are members, the higher role is kept."""
    lock_club(club_id)
    members = Membership.objects.filter(club=club_id)
    guest, account = members.filter(player=guest_id), members.filter(player=account_id)
    if not account.exists():
        guest.update(player=account_id, nickname="")
    elif guest.filter(is_organiser=True).exists():
        account.update(is_organiser=True)
    guest.delete()


def _take_out(club_id: str, player_ids: Sequence[int]) -> None:
    lock_club(club_id)
    for member in Membership.objects.filter(club=club_id, player__in=player_ids):
        end_membership(member)
