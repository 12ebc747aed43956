"""A club, its members and a player's list of clubs, as a member sees them."""

from django.db.models import Count
from django.db.models.functions import Lower
from msgspec import Struct

from contests.models import Membership
from contests.standings.entrants import shown_name


class MemberRow(Struct):
    """One member. `id` names them in this club only. `player` is a guest's nickname.

    `profile` says whether `/players/NAME` shows them.
    """

    id: int
    player: str
    guest: bool
    profile: bool
    is_organiser: bool
    you: bool


class ClubSummary(Struct):
    """A club. `members` is their number. Only organisers are given the invitation."""

    id: str
    url: str
    name: str
    members: int
    is_organiser: bool
    you: MemberRow
    invitation: str | None
    invitation_url: str | None


def summary_of(own: Membership, site: str, members: int | None = None) -> ClubSummary:
    """Describes the club of a membership. `site` is the scheme and host for its links."""
    club = own.club
    url, invitation = f"{site}/clubs/{club.pk}", club.invitation if own.is_organiser else None
    return ClubSummary(
        id=club.pk,
        url=url,
        name=club.name,
        members=members or club.memberships.count(),
        is_organiser=own.is_organiser,
        you=member_row(own, own.player_id),
        invitation=invitation,
        invitation_url=invitation and f"{url}/join/{invitation}",
    )


def clubs_of(player_id: int | None, site: str) -> list[ClubSummary]:
    own = Membership.objects.filter(player=player_id).select_related("club", "player")
    counted = own.annotate(members=Count("club__memberships")).order_by(Lower("club__name"), "pk")
    return [summary_of(each, site, each.members) for each in counted]


def members_of(own: Membership) -> list[MemberRow]:
    """Lists every member of the club: the organisers first, and then by name."""
    rows = rows_by_player(own).values()
    return sorted(rows, key=lambda row: (not row.is_organiser, row.player.casefold(), row.id))


def rows_by_player(own: Membership) -> dict[int, MemberRow]:
    of_player = "player", "player__username", "player__is_guest", "player__private_games"
    members = Membership.objects.filter(club=own.club_id)
    found = members.values_list("pk", "nickname", "is_organiser", *of_player)
    return {
        player: MemberRow(
            id=pk,
            player=shown_name(username, nickname, is_guest=is_guest),
            guest=is_guest,
            profile=not is_guest and not is_private,
            is_organiser=organises,
            you=player == own.player_id,
        )
        for pk, nickname, organises, player, username, is_guest, is_private in found
    }


def member_row(member: Membership, viewer_id: int) -> MemberRow:
    player = member.player
    return MemberRow(
        id=member.pk,
        player=shown_name(player.username, member.nickname, is_guest=player.is_guest),
        guest=player.is_guest,
        profile=not player.is_guest and not player.private_games,
        is_organiser=member.is_organiser,
        you=player.pk == viewer_id,
    )
