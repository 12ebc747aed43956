"""Works out whether a win had help, and whether it may be listed on the leaderboards."""

from enum import IntEnum
from typing import Any

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Value, When

from games.models import GameSummary, Help
from leaderboard.models import Result, Ruling


class Grade(IntEnum):
    """How a win was earned: with help, without help, or without help at the first try.

    The names are those of the leaderboards' filters. A filter shows its own grade and higher ones.
    """

    all = 0
    clean = 1
    first = 2


def withholding(path_to_result: str = "") -> tuple[When, When]:
    """The cases that keep a single win off the leaderboards, whoever its player is."""
    # A join would go through the table of games, which is far larger than that of rulings.
    ruling = Ruling.objects.filter(pk=OuterRef(f"{path_to_result}pk"))
    is_held = Q(**{f"{path_to_result}too_fast": True}) & ~Exists(ruling)
    return (
        When(Exists(ruling.filter(verdict=Ruling.Verdict.STRUCK)), then=Value("struck")),
        When(is_held, then=Value("held")),
    )


def listing() -> Case:
    """A result's `listing.Status`, which says whether it may be on the leaderboards."""
    return Case(
        When(uploaded_at__isnull=False, then=Value("offline")),
        When(owner__ban__isnull=False, then=Value("banned")),
        *withholding(),
        When(owner__is_guest=True, then=Value("guest")),
        default=Value("listed"),
    )


def not_withheld(results: QuerySet[Result]) -> QuerySet[Result]:
    """Leaves out the wins that are held or struck."""
    return results.alias(withheld=Case(*withholding())).filter(withheld__isnull=True)


def graded(results: QuerySet[Result]) -> QuerySet[Any]:
    """Annotates results with their `grade` and their `listing`."""
    player, layout = OuterRef("owner"), OuterRef("game__summary__layout")
    # A device can give a win any date, so the server's own help counts until the win arrived.
    before_upload = Q(at__lte=OuterRef("uploaded_at")) & ~Q(watched=Help.ON_DEVICE)
    help_before = Help.objects.filter(
        Q(at__lte=OuterRef("finished_at")) | before_upload, player=player, layout=layout
    )
    started = OuterRef("game__summary__started_at")
    earlier_game = GameSummary.objects.filter(owner=player, layout=layout).filter(
        Q(started_at__lt=started) | Q(started_at=started, game__lt=OuterRef("game"))
    )
    return results.annotate(
        grade=Case(
            When(Q(hints__gt=0) | Exists(help_before), then=Grade.all.value),
            When(Exists(earlier_game), then=Grade.clean.value),
            default=Grade.first.value,
        ),
        listing=listing(),
    )
