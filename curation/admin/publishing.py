"""Publishing and retiring, each behind a page that says what will happen."""

from typing import cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from accounts.models import User
from curation import editing
from curation.admin.confirming import digest_of, is_as_shown
from curation.admin.deal_reports import deals_in
from curation.admin.pages import page, record
from curation.models import CandidateSearch, Collection, RatedDeal
from games.admin.pages import url_of
from games.domain.difficulties import difficulty_of_rating

Status = Collection.Status


def publish(request: HttpRequest, pk: int) -> HttpResponse:
    draft = get_object_or_404(Collection, pk=pk)
    if request.method == "POST":
        with editing.holding(draft, "published"):
            if is_as_shown(request, _digest(draft, list(deals_in(draft)), _replaced_by(draft))):
                editing.publish(draft, cast(User, request.user))
                record(request, draft, f"Published {draft}.")
    if draft.status != Status.DRAFT:
        return redirect(url_of(draft))
    deals, replaced = list(deals_in(draft)), _replaced_by(draft)
    return page(
        request,
        "collection/publish",
        f"Publish {draft}?",
        collection=draft,
        size=len(deals),
        faults=editing.publishing_faults(draft),
        replaced=replaced,
        shown=_digest(draft, deals, replaced),
        is_growing=draft.searches.filter(status=CandidateSearch.Status.RUNNING).exists(),
        strays=[
            deal
            for deal in deals
            if deal.rating is not None and difficulty_of_rating(deal.rating).key != draft.difficulty
        ],
    )


def _replaced_by(draft: Collection) -> Collection | None:
    return Collection.objects.filter(difficulty=draft.difficulty, status=Status.PUBLISHED).first()


def _digest(draft: Collection, deals: list[RatedDeal], replaced: Collection | None) -> str:
    return digest_of(draft.difficulty, [deal.number for deal in deals], replaced and replaced.pk)


def retire(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    if request.method == "POST":
        editing.retire(collection, cast(User, request.user))
        record(request, collection, f"Retired {collection}.")
    if collection.status != Status.PUBLISHED:
        return redirect(url_of(collection))
    return page(request, "collection/retire", f"Retire {collection}?", collection=collection)
