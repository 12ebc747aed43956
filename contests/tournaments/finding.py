"""Finds a tournament for those who may know of it, and says who organises it."""

from contests.clubs import membership
from contests.models import Tournament
from games.errors import Forbidden, NotFound


def tournament_for(tournament_id: str, viewer_id: int | None) -> Tournament:
    """To anyone outside its club, a club's tournament does not exist."""
    found = Tournament.objects.select_related("host", "club").filter(pk=tournament_id).first()
    if not found or (found.club_id and not membership.is_member(found.club_id, viewer_id)):
        raise NotFound("tournament")
    return found


def organises(tournament: Tournament, player_id: int | None) -> bool:
    """A club's tournament is run by the club's organisers of the day, and any other by its host."""
    if tournament.club_id:
        return membership.is_organiser(tournament.club_id, player_id)
    return bool(player_id) and tournament.host_id == player_id


def organised_by(tournament_id: str, player_id: int) -> Tournament:
    tournament = tournament_for(tournament_id, player_id)
    if not organises(tournament, player_id):
        raise Forbidden("not_the_host", "Only a tournament’s organiser may do that.")
    return tournament


def round_id(tournament_id: str, position: int) -> str:
    """The id of the `Contest` that is one of a tournament's deals."""
    return f"{tournament_id}-{position}"


def round_ids(tournament: Tournament) -> list[str]:
    return [round_id(tournament.pk, position + 1) for position in range(tournament.deals)]
