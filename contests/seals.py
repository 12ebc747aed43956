"""Seals, which keep the solver off a deal that the server drew until its contest is over.

A ladder deal is sealed until its game ends.

A mark is a number that stands for how one column begins. A sealed deal's marks are stored, so
that a pasted position of it can be recognised.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone
from more_itertools import chunked

from contests.kinds import LONGEST_GRACE
from contests.models import Contest, Rung, SealMark
from contests.phases import (
    LONGEST_RACE,
    deadline_of,
    is_over,
    not_over,
    open_attempts,
    surely_over_if_closed_by,
)
from games.domain.events import Dealt
from games.domain.evolve import fold
from games.errors import Forbidden
from games.rules.board import Board
from games.rules.deals import deal
from games.rules.kinship import comes_from, links_left, marks, marks_in_common
from games.solver.dealing import UNGUESSABLE_DEALS
from games.store.prepared import prepared
from games.store.read import read_records

MARKS_FORGOTTEN_A_STEP = 500
DEALS_AUDITED_A_QUERY = 2000
# A position with fewer links than this fits up to one deal in 700 by chance.
TELLING_LINKS = 5
# A game with fewer links than this is near its end.
ENDGAME_LINKS = 10
# Where a deal has more open games than this, or one has more events, they are not read.
GAMES_READ, EVENTS_READ = 10, 500


def is_sealed(contest: Contest) -> bool:
    return not contest.deal_was_chosen and not is_over(contest)


def possibly_sealed() -> QuerySet[Contest]:
    """Every sealed contest, and some that ended lately. It is a cheap filter before `is_sealed`."""
    return _drawn(surely_over_if_closed_by())


def sealed_deals() -> QuerySet[Any, Any]:
    """The sealed deals' numbers, as a subquery. Lists omit their games, which show how to win."""
    return not_over().filter(deal_was_chosen=False).values("deal")


def refuse_if_sealed(dealt: Dealt) -> None:
    """Refuses if a game's cards come from a sealed deal. Call it before asking the solver."""
    terms = dealt.policy.contest
    number = terms.sealed_deal if terms else dealt.deal
    for each in [number] if number else _drawn_deals_behind(dealt.layout):
        refuse_sealed_number(each)


def refuse_sealed_number(number: int) -> None:
    if number in UNGUESSABLE_DEALS and _open_rungs_of(number):
        raise Forbidden(
            "no_assistance",
            "This deal is being played on the ladder. Hints and reviews of it open when that "
            "game is over.",
        )
    if end := sealed_until(number):
        raise Forbidden(
            "no_assistance",
            "This deal is in a contest that is still open. Hints and reviews of it open when "
            f"that is over: by {end:%H:%M} UTC on {end.day} {end:%B}.",
        )


def is_position_of(position: Board, number: int) -> bool:
    """Whether a position comes from a deal that is being attempted.

    One that is all but won could come from many deals. It counts only if an attempt has come near.
    """
    return comes_from(position, deal(number)) and (
        links_left(position) >= TELLING_LINKS or _may_be_ending(number)
    )


def sealed_until(number: int) -> datetime | None:
    """When the deal's seal comes off at the latest. None if it has none."""
    drawn = (Contest.objects.get(pk=pk) for [pk] in _drawn_for(number, surely_over_if_closed_by()))
    return max((deadline_of(each) for each in drawn if is_sealed(each)), default=None)


@transaction.atomic
def store_contest(contest: Contest) -> None:
    """Saves a new contest, and seals a drawn deal. Raises `IntegrityError` if its id is taken."""
    contest.save(force_insert=True)
    if not contest.deal_was_chosen:
        _seal_contest(contest)


def seal_rung(game_id: str, number: int) -> None:
    SealMark.objects.bulk_create(_mark_rows(number, game_id=game_id), ignore_conflicts=True)


def unseal_rung(game_id: str) -> None:
    """Deletes the marks of a ladder game that has ended. They seal nothing, but take room."""
    SealMark.objects.filter(game=game_id).delete()


def forget_old_marks() -> bool:
    """Deletes some marks of contests that are over. False if there were none."""
    old = SealMark.objects.filter(until__lt=timezone.now())
    some = list(old.values_list("pk", flat=True)[:MARKS_FORGOTTEN_A_STEP])
    return bool(some and SealMark.objects.filter(pk__in=some).delete())


def audit_marks(*, repair: bool) -> list[str]:
    """A sentence for each sealed deal whose marks are missing. `repair` also restores them."""
    contests, rungs = list(possibly_sealed()), dict(open_rungs().values_list("game", "deal"))
    lacking = _lacking_marks({*(each.deal for each in contests), *rungs.values()})
    wrong = []
    for contest in contests:
        if contest.deal in lacking and is_sealed(contest):
            wrong.append(f"Contest {contest.pk} differs in {SealMark._meta.db_table}.")
            if repair:
                _seal_contest(contest)
    for game_id, number in rungs.items():
        if number in lacking and _open_rungs_of(number):  # the game may have ended meanwhile
            wrong.append(f"Game {game_id} differs in {SealMark._meta.db_table}.")
            if repair:
                seal_rung(game_id, number)
    return wrong


def open_rungs() -> QuerySet[Rung]:
    return Rung.objects.filter(game__summary__outcome="")


@prepared
def _open_rungs_of(number: int) -> QuerySet[Any, Any]:
    return open_rungs().filter(deal=number).values_list("pk")


def _lacking_marks(numbers: set[int]) -> set[int]:
    """Those of these deals that have a mark missing from the table."""
    lacking = set()
    for some in chunked(numbers, DEALS_AUDITED_A_QUERY):
        wanted = {(each, number) for number in some for each in marks(deal(number))}
        stored = SealMark.objects.filter(deal__in=some).values_list("mark", "deal")
        lacking |= {number for _, number in wanted - set(stored)}
    return lacking


def _seal_contest(contest: Contest) -> None:
    # A race may start just as its lobby closes, and so end that much later.
    until = contest.closes_at + LONGEST_GRACE + LONGEST_RACE
    SealMark.objects.bulk_create(
        _mark_rows(contest.deal, until=until),
        update_conflicts=True,
        unique_fields=["mark", "deal"],
        update_fields=["until"],
    )


def _mark_rows(number: int, **lasting: object) -> list[SealMark]:
    return [SealMark(mark=each, deal=number, **lasting) for each in marks(deal(number))]


def _drawn_deals_behind(position: Board) -> Iterator[int]:
    if least := marks_in_common(position):
        for [number] in _marked(sorted(marks(position)), least):
            if is_position_of(position, number):
                yield number


def _may_be_ending(number: int) -> bool:
    """Whether an open attempt at the deal, in a contest or on the ladder, may be near its end."""
    attempts = open_attempts().filter(game__entry__contest__deal=number)
    game_ids = [
        *attempts.values_list("game", flat=True)[: GAMES_READ + 1],
        *open_rungs().filter(deal=number).values_list("game", flat=True),
    ]
    streams = (read_records(each, limit=EVENTS_READ) for each in game_ids)
    return len(game_ids) > GAMES_READ or any(
        len(records) == EVENTS_READ or links_left(fold(records).board) < ENDGAME_LINKS
        for records in filter(None, streams)
    )


@prepared
def _marked(some: list[int], least: int) -> QuerySet[Any, Any]:
    counted = SealMark.objects.filter(mark__in=some).values("deal").annotate(count=Count("*"))
    return counted.filter(count__gte=least).values_list("deal")


@prepared
def _drawn_for(number: int, closed_after: datetime) -> QuerySet[Any, Any]:
    return _drawn(closed_after).filter(deal=number).values_list("pk")


def _drawn(closed_after: datetime) -> QuerySet[Contest]:
    return Contest.objects.filter(closes_at__gt=closed_after, deal_was_chosen=False)
