"""The worker's part in curating: it verifies deals and searches for new ones, in short steps."""

import random
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from django.db import transaction
from django.db.models import QuerySet

from curation.editing import add_deals, lock_collections, stop_searches
from curation.models import CandidateSearch, Collection, RatedDeal
from games import hooks
from games.jobs import claims
from games.jobs.solver_lanes import BACKGROUND
from games.rules.errors import Refusal
from games.solver.assessing import Assessment, assess, within_band
from games.solver.process import SolverProcess

# Numbers that people can say aloud, and that other FreeCell programs deal too.
CANDIDATE_NUMBERS = range(1, 1_000_001)
DEALS_A_STEP = 10
MOST_EXAMINED = 50_000

Status = CandidateSearch.Status


def unverified() -> QuerySet[RatedDeal]:
    """The deals that wait to be verified. A sealed one waits until its contest is over."""
    waiting = RatedDeal.objects.filter(verdict=RatedDeal.Verdict.WAITING)
    return waiting.exclude(number__in=hooks.seals().sealed_deals())


def running_searches() -> QuerySet[CandidateSearch]:
    return CandidateSearch.objects.filter(status=Status.RUNNING)


def verify_one() -> bool:
    """A step of the worker's. The first check spares an idle server the query of sealed deals."""
    is_any_waiting = RatedDeal.objects.filter(verdict=RatedDeal.Verdict.WAITING).exists()
    return is_any_waiting and claims.do_one(unverified(), partial(verify, BACKGROUND))


def advance_one_search() -> bool:
    """A step of the worker's."""
    return claims.do_one(running_searches(), partial(search_further, BACKGROUND))


def verify(solver: SolverProcess, deal: RatedDeal) -> None:
    store_assessments([solver.submit(assess, deal.number).result()])


def search_further(solver: SolverProcess, search: CandidateSearch) -> None:
    drawn = random.sample(CANDIDATE_NUMBERS, DEALS_A_STEP)
    numbers = set(drawn) - set(RatedDeal.objects.filter(pk__in=drawn).values_list("pk", flat=True))
    found = solver.submit(
        within_band, numbers, search.lowest_rating, search.highest_rating
    ).result()
    with transaction.atomic():
        lock_collections()  # before the search's row, as publishing does, or the two could deadlock
        for frozen in Collection.objects.filter(searches=search.pk).exclude(status="draft"):
            stop_searches(frozen)  # the search began just as it was published
        # Read again: a curator may have stopped or deleted it meanwhile.
        for current in running_searches().select_for_update().filter(pk=search.pk):
            _record(current, found, len(numbers))


def _record(search: CandidateSearch, found: list[Assessment], examined: int) -> None:
    missing = search.wanted - search.found.count()
    store_assessments(found[:missing])
    numbers = [each.number for each in found[:missing]]
    search.found.add(*numbers)
    if search.draft and numbers:
        with suppress(Refusal):  # the draft is full: the deals stay on the search
            add_deals(search.draft, numbers)
    search.examined += examined
    if len(found) >= missing:
        search.status = Status.DONE
    elif search.examined >= MOST_EXAMINED:
        search.status = Status.GAVE_UP
    search.save(update_fields=["examined", "status"])


def store_assessments(assessments: Sequence[Assessment]) -> None:
    rows = [
        RatedDeal(
            number=each.number,
            verdict=each.verdict,
            rating=each.rating,
            parts=each.parts,
            par=len(each.line.split()) or None,
            line=each.line,
        )
        for each in assessments
    ]
    fields = ["verdict", "rating", "parts", "par", "line"]
    RatedDeal.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["number"], update_fields=fields
    )
