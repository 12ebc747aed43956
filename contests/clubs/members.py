"""Joining and leaving a club, and an organiser's changes to its members."""

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.access import announce_change
from accounts.fair_use import limits
from accounts.models import User
from accounts.renaming import as_moderated
from contests.closing import end_open_attempts
from contests.clubs.founding import dissolve, require_room_for_a_club
from contests.clubs.membership import as_organiser, is_member, lock_club, membership_of
from contests.models import Club, Entrant, Membership
from contests.models.clubs import new_invitation
from games import storage
from games.errors import Forbidden, NotFound, within
from games.rules.errors import Refusal

MOST_MEMBERS = 1000


def club_inviting(club_id: str, invitation: str) -> Club:
    """Returns the club if this is its invitation today. Otherwise it raises `NotFound`."""
    club = Club.objects.filter(pk=club_id).exclude(invitation="").first()
    if club and constant_time_compare(club.invitation, invitation):
        return club
    raise NotFound("invitation")


@transaction.atomic
def join(club_id: str, player_id: int, invitation: str, nickname: str = "") -> bool:
    """Adds the player to the club. Returns False if they were a member already."""
    within(limits.CLUB_CHANGES, player_id)
    lock_club(club_id)
    if is_member(club_id, player_id):
        return False
    club = club_inviting(club_id, invitation)
    if club.memberships.count() >= MOST_MEMBERS:
        raise Refusal("club_full", f"This club is full: it has {MOST_MEMBERS:,} members.")
    require_room_for_a_club(player_id)
    nickname = _unused_nickname(club_id, player_id, nickname)
    storage.spend(player_id, storage.MEMBERSHIP)
    club.memberships.create(player_id=player_id, nickname=nickname)
    return True


def leave(club_id: str, player_id: int) -> None:
    with transaction.atomic():
        lock_club(club_id)
        end_membership(membership_of(club_id, player_id))
    _end_attempts(club_id, player_id)


def remove_member(club_id: str, player_id: int, member_id: int) -> None:
    """Removes a member, and replaces the invitation.

    A list of banned players would not keep them out, since anyone can come back as a new guest.
    """
    within(limits.CLUB_CHANGES, player_id)
    with transaction.atomic():
        as_organiser(club_id, player_id)
        member = _member(club_id, member_id)
        if member.player_id != player_id:
            Club.objects.filter(pk=club_id).update(invitation=new_invitation())
        end_membership(member)
    _end_attempts(club_id, member.player_id)


def _end_attempts(club_id: str, player_id: int) -> None:
    """Ends a former member's open deals, which they could otherwise still win through the API."""
    end_open_attempts(game__entry__contest__tournament__club=club_id, owner=player_id)


@transaction.atomic
def change_member(
    club_id: str,
    player_id: int,
    member_id: int,
    *,
    is_organiser: bool | None = None,
    nickname: str | None = None,
) -> Membership:
    """Promotes or demotes a member, or changes the caller's own nickname."""
    within(limits.CLUB_CHANGES, player_id)
    lock_club(club_id)
    (membership_of if is_organiser is None else as_organiser)(club_id, player_id)
    member = _member(club_id, member_id)
    if nickname is not None:
        if member.player_id != player_id:
            raise Forbidden("not_your_name", "You can change only your own nickname.")
        member.nickname = _unused_nickname(club_id, player_id, nickname)
        entered = Entrant.objects.filter(player=player_id, tournament__club=club_id)
        entered.filter(tournament__closes_at__gt=timezone.now()).update(nickname=member.nickname)
    if is_organiser is not None:
        others = Membership.objects.filter(club=club_id, is_organiser=True).exclude(pk=member.pk)
        if not is_organiser and not others.exists():
            raise Refusal("last_organiser", "A club needs an organiser. Name another one first.")
        member.is_organiser = is_organiser
    member.save(update_fields=["nickname", "is_organiser"])
    return member


def end_membership(member: Membership) -> None:
    """Takes a member out of a locked club. Their results stay, and their sockets close.

    The last organiser's place goes to the account that joined first, or else to the first guest.
    """
    club_id, player_id = member.club_id, member.player_id
    member.delete()
    Entrant.objects.filter(
        player=player_id,
        is_removed=False,
        tournament__club=club_id,
        tournament__opens_at__gt=timezone.now(),
    ).delete()
    announce_change(player_id)
    rest = Membership.objects.filter(club=club_id)
    heir = rest.order_by("-player__is_active", "-is_organiser", "player__is_guest", "pk").first()
    if heir:
        rest.filter(pk=heir.pk).update(is_organiser=True)
    else:
        dissolve(club_id)


def _unused_nickname(club_id: str, player_id: int, nickname: str) -> str:
    """Returns the nickname to store. It refuses one that another member is shown by."""
    stored = as_moderated(nickname, player_id)
    # A moderator may give several guests one name, and that must not keep them out.
    if not nickname or stored != nickname:
        return stored
    others = Membership.objects.filter(club=club_id).exclude(player=player_id)
    rows = others.values_list("player__is_guest", "nickname", "player__username")
    shown = {(own if is_guest else username).casefold() for is_guest, own, username in rows}
    if nickname.casefold() in shown and User.objects.filter(pk=player_id, is_guest=True).exists():
        raise Refusal("name_taken", "A member of this club has that name. Choose another.")
    return nickname


def _member(club_id: str, member_id: int) -> Membership:
    if member := Membership.objects.filter(club=club_id, pk=member_id).first():
        return member
    raise NotFound("member")
