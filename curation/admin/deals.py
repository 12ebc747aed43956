"""The list of deals, and each one's page with its board and solution."""

import re
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern

from curation import editing
from curation.admin.deal_filters import ByBand, ByCollection, ByFindings, BySearch, Deals
from curation.admin.deal_reports import csv_download, misrated, reports_of
from curation.admin.pages import record, route
from curation.deal_lists import read_deals
from curation.models import Collection, RatedDeal
from games import hooks
from games.admin.pages import ReadOnly, counted, url_of
from games.domain.difficulties import difficulty_of_rating
from games.play.help_log import note_help
from games.rules.deals import deal as layout_of
from games.rules.errors import Refusal
from games.rules.rulebook import rulebook
from games.solver.rating import explained

_RATINGS = re.compile(r"(\d+(?:\.\d+)?)\s*(?:-|–|to)\s*(\d+(?:\.\d+)?)")


class DraftChoice(ActionForm):
    draft = forms.ModelChoiceField(
        Collection.objects.filter(status=Collection.Status.DRAFT).order_by("-pk"),
        label="Draft:",
        required=False,
    )


@admin.register(RatedDeal)
class DealAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("deal", "rated", "par", "first_attempts", "answers", "collections")
    list_filter = (ByBand, "verdict", ByFindings, ByCollection, BySearch)
    ordering = ("number",)
    search_fields = ("number",)
    search_help_text = "Deal numbers, such as 617; 1941, or a range of ratings, such as 60-65."
    show_facets = admin.ShowFacets.NEVER
    action_form = DraftChoice
    actions = ("add_to_draft", "export")

    def get_urls(self) -> list[URLPattern]:
        own = route("misrated/", misrated, "curation_rateddeal_misrated", "view_rateddeal")
        return [own, *super().get_urls()]

    def get_search_results(
        self, request: HttpRequest, deals: Deals, text: str
    ) -> tuple[Deals, bool]:
        if ratings := _RATINGS.fullmatch(text.strip()):
            deals = deals.filter(rating__range=sorted(map(float, ratings.groups())))
        elif text.strip():
            found = read_deals(text)
            for fault in found.faults[:1]:
                messages.warning(request, fault.removeprefix("Line 1: "))
            deals = deals.filter(number__in=found.numbers)
        return deals, False

    def get_queryset(self, request: HttpRequest) -> Deals:
        return super().get_queryset(request).prefetch_related("entries__collection")

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        changelist = super().get_changelist_instance(request)
        for report in reports_of(changelist.result_list):
            vars(report.deal)["findings"] = report.findings
        return changelist

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Deals"})

    @admin.display(ordering="number")
    def deal(self, deal: RatedDeal) -> str:
        return str(deal)

    @admin.display(description="Rating", ordering="rating")
    def rated(self, deal: RatedDeal) -> str:
        if deal.rating is None:
            return deal.get_verdict_display()
        return f"{deal.rating:.1f} {difficulty_of_rating(deal.rating).label}"

    @admin.display(description="First attempts won")
    def first_attempts(self, deal: Any) -> str | None:
        seen = deal.findings
        return f"{seen.wins} of {seen.attempts} ({seen.win_rate:.0%})" if seen.attempts else None

    @admin.display(description="Too easy / right / too hard")
    def answers(self, deal: Any) -> str | None:
        seen = deal.findings
        return f"{seen.too_easy} / {seen.about_right} / {seen.too_hard}" if seen.answers else None

    def collections(self, deal: RatedDeal) -> str | None:
        return "; ".join(str(entry.collection) for entry in deal.entries.all()) or None

    def has_draft_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("curation.change_collection")

    @admin.action(description="Add to the chosen draft", permissions=["draft"])
    def add_to_draft(self, request: HttpRequest, deals: Deals) -> HttpResponse | None:
        draft = DraftChoice.base_fields["draft"].clean(request.POST.get("draft"))
        if not draft:
            messages.error(request, "Choose a draft beside the action.")
            return None
        present = set(editing.numbers_in(draft))
        added = [n for n in deals.values_list("number", flat=True) if n not in present]
        try:
            editing.add_deals(draft, added)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return None
        record(request, draft, f"Added {counted(len(added))}.")
        return redirect(url_of(draft))

    @admin.action(description="Export as CSV", permissions=["view"])
    def export(self, request: HttpRequest, deals: Deals) -> HttpResponse:
        return csv_download(deals, "deals")

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        deal = context["original"]
        if deal.line and request.user.pk:
            hooks.seals().refuse_sealed_number(deal.number)
            note_help(request.user.pk, layout_of(deal.number))
        context.update(
            title=f"Deal {deal}",
            subtitle=None,
            reports=reports_of([deal]),
            parts=explained(deal.parts) if deal.rating is not None and deal.parts else [],
            band=None if deal.rating is None else difficulty_of_rating(deal.rating),
            solution={
                "rulebook": rulebook(),
                "layout": layout_of(deal.number).as_json(),
                "line": deal.line.split(),
            },
        )
        return super().render_change_form(request, context, *args, **kw)
