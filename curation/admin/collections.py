"""The list of collections, and each one's page."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import Avg, Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.text import slugify

from curation import editing
from curation.admin import drafts, importing, publishing
from curation.admin.chart import chart_of
from curation.admin.deal_reports import csv_download, deals_in, misrated, reports_of
from curation.admin.pages import route
from curation.models import CandidateSearch, Collection, RatedDeal
from games.admin.pages import url_of


def export(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    return csv_download(deals_in(collection), slugify(str(collection)))


@admin.register(Collection)
class CollectionAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = (
        "__str__",
        "status",
        "size",
        "mean_rating",
        "note",
        "published_at",
        "published_by",
    )
    list_filter = ("status", "difficulty")
    list_select_related = ("published_by",)
    ordering = ("status", "-pk")
    fields = ("difficulty", "note")
    # Deleting in bulk would not look at each collection's status again.
    actions = None

    def get_urls(self) -> list[URLPattern]:
        pages = {
            "edit": (drafts.edit, "change_collection"),
            "copy": (drafts.copy, "add_collection"),
            "import": (importing.import_deals, "change_collection"),
            "export": (export, "view_collection"),
            "misrated": (misrated, "view_rateddeal"),
            "publish": (publishing.publish, "publish_collection"),
            "retire": (publishing.retire, "publish_collection"),
        }
        own = [
            route(f"<int:pk>/{name}/", view, f"curation_collection_{name}", needs)
            for name, (view, needs) in pages.items()
        ]
        return own + super().get_urls()

    def get_queryset(self, request: HttpRequest) -> QuerySet[Collection]:
        listed: QuerySet[Collection] = super().get_queryset(request)
        return listed.annotate(size=Count("entries"), mean_rating=Avg("entries__deal__rating"))

    @admin.display(description="Deals", ordering="size")
    def size(self, collection: Any) -> int:
        return int(collection.size)

    @admin.display(ordering="mean_rating")
    def mean_rating(self, collection: Any) -> str | None:
        return None if collection.mean_rating is None else f"{collection.mean_rating:.1f}"

    def has_change_permission(self, request: HttpRequest, obj: Collection | None = None) -> bool:
        return _may_change(obj) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Collection | None = None) -> bool:
        return _may_change(obj) and super().has_delete_permission(request, obj)

    def save_model(self, request: HttpRequest, obj: Collection, form: Any, change: bool) -> None:
        if not change:
            obj.save()
        # Saving the whole row could undo a publication made at the same moment.
        elif not _still_a_draft(obj).update(difficulty=obj.difficulty, note=obj.note):
            messages.error(request, f"{obj} has just been published, so was not changed.")

    def delete_model(self, request: HttpRequest, obj: Collection) -> None:
        editing.delete_draft(obj)

    def response_post_save_add(self, request: HttpRequest, obj: Collection) -> Any:
        return redirect(url_of(obj))

    def response_post_save_change(self, request: HttpRequest, obj: Collection) -> Any:
        return redirect(url_of(obj))

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        context.update(show_save_and_add_another=False, show_save_and_continue=False)
        if collection := context["original"]:
            context.update(_contents(collection), title=str(collection), subtitle=None)
        return super().render_change_form(request, context, *args, **kw)


def _may_change(collection: Collection | None) -> bool:
    return collection is None or collection.status == Collection.Status.DRAFT


def _still_a_draft(collection: Collection) -> QuerySet[Collection]:
    return Collection.objects.filter(pk=collection.pk, status=Collection.Status.DRAFT)


def _contents(collection: Collection) -> dict[str, Any]:
    # Read before the deals, so that a search's last finds are never missed.
    searches = list(collection.searches.filter(status=CandidateSearch.Status.RUNNING))
    deals = list(deals_in(collection))
    reports = reports_of(deals)
    return {
        "reports": reports,
        "chart": chart_of([deal.rating for deal in deals if deal.rating is not None]),
        "misrated": sum(bool(report.findings.seems) for report in reports),
        "waiting": sum(deal.verdict == RatedDeal.Verdict.WAITING for deal in deals),
        "searches": searches,
    }
