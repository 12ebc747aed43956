"""The filters beside the list of deals."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from curation.models import CandidateSearch, Collection, RatedDeal
from curation.player_findings import findings_by_deal
from games.domain.difficulties import RATED

Deals = QuerySet[RatedDeal]


class Choice(admin.SimpleListFilter):
    """A filter that ignores any value which it does not offer."""

    def queryset(self, request: HttpRequest, queryset: Deals) -> Deals:
        value = self.value()
        if value is None:
            return queryset
        return (
            self.narrow(queryset, value) if value in dict(self.lookup_choices) else queryset.none()
        )

    def narrow(self, deals: Deals, value: str) -> Deals:
        raise NotImplementedError


class ByBand(Choice):
    title = "rating"
    parameter_name = "band"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(key, difficulty.label) for key, difficulty in RATED.items()]

    def narrow(self, deals: Deals, value: str) -> Deals:
        lowest, highest = RATED[value].band or (0, 0)
        return deals.filter(rating__gte=lowest, rating__lt=highest)


class ByCollection(Choice):
    title = "collection"
    parameter_name = "collection"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        collections = Collection.objects.order_by("status", "-pk")
        return [("none", "In none"), *((str(each.pk), str(each)) for each in collections)]

    def narrow(self, deals: Deals, value: str) -> Deals:
        if value == "none":
            return deals.filter(entries=None)
        return deals.filter(entries__collection=int(value))


class BySearch(Choice):
    title = "search"
    parameter_name = "search"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(str(each.pk), str(each)) for each in CandidateSearch.objects.order_by("-pk")]

    def narrow(self, deals: Deals, value: str) -> Deals:
        return deals.filter(searches=int(value))


class ByFindings(Choice):
    title = "what players found"
    parameter_name = "seems"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("harder", "Harder than rated"), ("easier", "Easier than rated")]

    def narrow(self, deals: Deals, value: str) -> Deals:
        findings = findings_by_deal()
        return deals.filter(number__in=[n for n, seen in findings.items() if seen.seems == value])
