"""Copying a version to a draft, and removing and reordering a draft's deals."""

import random
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from curation import editing
from curation.admin.pages import record
from curation.models import Collection, RatedDeal
from games.admin.pages import counted, url_of
from games.rules.deals import parse_deal_number
from games.rules.errors import BadInput

Edit = Callable[[list[int]], list[int]]


@require_POST
def copy(request: HttpRequest, pk: int) -> HttpResponse:
    original = get_object_or_404(Collection, pk=pk)
    draft = editing.copy_to_draft(original)
    record(request, draft, f"Copied from {original}.")
    return redirect(url_of(draft))


@require_POST
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    draft = get_object_or_404(Collection, pk=pk)
    change, deed = _asked_for(request.POST)
    editing.edit_deals(draft, change)
    record(request, draft, deed)
    return redirect(url_of(draft))


def _asked_for(form: QueryDict) -> tuple[Edit, str]:
    ticked = {parse_deal_number(text) for text in form.getlist("deal")}
    match form.get("edit"):
        case "sort":
            return _by_rating, "Sorted from the lowest rating to the highest."
        case "shuffle":
            return lambda numbers: random.sample(numbers, len(numbers)), "Shuffled."
        case "remove" if ticked:
            deed = f"Removed {counted(len(ticked))}."
            return lambda numbers: [n for n in numbers if n not in ticked], deed
        case "move" if ticked:
            place = _place(form.get("place", ""))
            deed = f"Moved {counted(len(ticked))}."
            return lambda numbers: _moved(numbers, ticked, place), deed
    raise BadInput("nothing_ticked", "Tick some deals first.")


def _place(text: str) -> int:
    if text.isdecimal() and len(text) < 6 and int(text) >= 1:
        return int(text)
    raise BadInput("bad_place", "Give the place to move them to: 1 is the first.")


def _moved(numbers: list[int], ticked: set[int], place: int) -> list[int]:
    others = [n for n in numbers if n not in ticked]
    return [*others[: place - 1], *(n for n in numbers if n in ticked), *others[place - 1 :]]


def _by_rating(numbers: list[int]) -> list[int]:
    ratings = dict(RatedDeal.objects.filter(number__in=numbers).values_list("number", "rating"))
    return sorted(numbers, key=lambda n: (ratings[n] is None, ratings[n] or 0))
