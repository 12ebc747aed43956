"""Says who belongs to a club."""

from contests.models import Membership


def is_member(club_id: str, player_id: int | None) -> bool:
    return bool(player_id) and Membership.objects.filter(club=club_id, player=player_id).exists()


def is_organiser(club_id: str, player_id: int | None) -> bool:
    organisers = Membership.objects.filter(club=club_id, is_organiser=True)
    return bool(player_id) and organisers.filter(player=player_id).exists()
