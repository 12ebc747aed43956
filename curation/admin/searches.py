"""Starting, following and stopping a search for deals."""

from typing import Any, cast

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.views.decorators.http import require_POST

from accounts.models import User
from curation.admin.pages import record, route
from curation.admin.search_form import SearchForm
from curation.models import CandidateSearch, Collection
from games.admin.pages import link_to, url_of

Status = CandidateSearch.Status


@require_POST
def stop(request: HttpRequest, pk: int) -> HttpResponse:
    search = get_object_or_404(CandidateSearch, pk=pk)
    if CandidateSearch.objects.filter(pk=pk, status=Status.RUNNING).update(status=Status.STOPPED):
        record(request, search, "Stopped. The deals found so far are kept.")
    return redirect(url_of(search))


@admin.register(CandidateSearch)
class SearchAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("__str__", "status", "progress", "examined", "into", "started_by", "started_at")
    list_filter = ("status",)
    list_select_related = ("draft", "started_by")
    ordering = ("-pk",)
    form = SearchForm
    add_form_template = "admin/curation/candidatesearch/start.html"
    change_form_template = "admin/curation/candidatesearch/progress.html"

    def get_urls(self) -> list[URLPattern]:
        own = route(
            "<int:pk>/stop/", stop, "curation_candidatesearch_stop", "change_candidatesearch"
        )
        return [own, *super().get_urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[CandidateSearch]:
        searches: QuerySet[CandidateSearch] = super().get_queryset(request)
        return searches.annotate(found_count=Count("found"))

    def get_fields(self, request: HttpRequest, obj: CandidateSearch | None = None) -> Any:
        return ("wanted",) if obj else SearchForm.Meta.fields

    @admin.display(description="Found")
    def progress(self, search: Any) -> str:
        return f"{search.found_count} of {search.wanted}"

    @admin.display(description="Collection")
    def into(self, search: CandidateSearch) -> str | None:
        return link_to(search.draft) if search.draft else None

    def has_add_permission(self, request: HttpRequest) -> bool:
        # A search writes into a draft, and may make one.
        drafting = ["curation.add_collection", "curation.change_collection"]
        return super().has_add_permission(request) and request.user.has_perms(drafting)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(
        self, request: HttpRequest, obj: CandidateSearch, form: Any, change: bool
    ) -> None:
        obj.started_by = cast(User, request.user)
        obj.draft = obj.draft or Collection.objects.create(
            difficulty=form.cleaned_data["difficulty"], note=f"From a search for {obj}"
        )
        obj.save()

    def response_add(
        self, request: HttpRequest, obj: CandidateSearch, *args: Any, **kw: Any
    ) -> Any:
        return redirect(url_of(obj))

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        search = context["original"]
        context.update(title=f"Search for {search}" if search else "Generate deals", subtitle=None)
        return super().render_change_form(request, context, *args, **kw)
