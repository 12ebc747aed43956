"""Who may see a contest's deal and games, and the refusal of help to those still playing."""

from typing import Any

from django.db.models import QuerySet

from contests.clubs.membership import is_member
from contests.models import Contest, Entry
from contests.phases import open_attempts, phase_of
from contests.seals import is_position_of, is_sealed, open_rungs, possibly_sealed
from games.errors import Forbidden
from games.rules.board import Board
from games.rules.errors import Refusal
from games.store.prepared import prepared

# A board is compared with at most this many of a player's open attempts. Those at chosen deals
# come first, since no seal guards them, and a player can have only half as many of those.
ATTEMPTS_COMPARED = 40
MOST_OPEN_AT_CHOSEN_DEALS = ATTEMPTS_COMPARED // 2


def is_withheld(contest: Contest) -> bool:
    """Whether the deal's number, exports and others' games are hidden even from finishers."""
    return contest.traits.withholds_games and is_sealed(contest)


def withholds(contest_id: str) -> bool:
    return any(map(is_withheld, possibly_sealed().filter(pk=contest_id)))


def withheld_games_of(player_id: int) -> set[str | None]:
    entries = Entry.objects.filter(player=player_id, contest__in=possibly_sealed())
    return {each.game_id for each in entries.select_related("contest") if is_withheld(each.contest)}


def is_revealed(contest_id: str, viewer_id: int | None) -> bool:
    """Whether the viewer may know the deal, and see the other entrants' games."""
    contest = Contest.objects.filter(pk=contest_id).select_related("tournament").first()
    if not contest or is_withheld(contest):
        return False
    club_id = contest.tournament and contest.tournament.club_id
    if club_id and not is_member(club_id, viewer_id):
        return False
    own = Entry.objects.filter(contest=contest_id, player=viewer_id).exclude(game=None)
    if outcomes := list(own.values_list("game__summary__outcome", flat=True)):
        return all(outcomes)
    return phase_of(contest) == "closed" and not is_sealed(contest)


def refuse_during_attempt(player_id: int, board: Board) -> None:
    """Refuses any position of a deal that the player is attempting, even in another game."""
    if any(is_position_of(board, number) for [number] in _deals_in_attempts(player_id)):
        raise Forbidden(
            "no_assistance", "You are playing this deal in a contest. Finish that attempt first."
        )
    if any(is_position_of(board, number) for [number] in _deals_on_the_ladder(player_id)):
        raise Forbidden(
            "no_assistance", "You are playing this deal on the ladder. Finish that game first."
        )


def require_room_for_an_attempt(player_id: int, contest: Contest) -> None:
    """Refuses an attempt that `refuse_during_attempt` could not guard."""
    theirs = open_attempts().filter(owner=player_id, game__entry__contest__deal_was_chosen=True)
    if contest.deal_was_chosen and theirs.count() >= MOST_OPEN_AT_CHOSEN_DEALS:
        raise Refusal(
            "too_many_attempts",
            f"You have {MOST_OPEN_AT_CHOSEN_DEALS} attempts open. Finish one, or give it up.",
        )


@prepared
def _deals_on_the_ladder(player_id: int) -> QuerySet[Any, Any]:
    return open_rungs().filter(player=player_id, is_latest=True).values_list("deal")


@prepared
def _deals_in_attempts(player_id: int) -> QuerySet[Any, Any]:
    theirs = open_attempts().filter(owner=player_id)
    latest = theirs.order_by("-game__entry__contest__deal_was_chosen", "-started_at")
    return latest.values_list("game__entry__contest__deal")[:ATTEMPTS_COMPARED]
