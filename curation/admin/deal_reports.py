"""Deals beside what players found: in tables, in the export, and on the page of misrated deals."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from curation.admin.pages import page
from curation.deal_lists import write_deals
from curation.models import Collection, RatedDeal
from curation.player_findings import (
    IMAGINED_PLAYERS,
    MISRATED_FROM,
    PlayerFindings,
    findings_by_deal,
)

_EXPORTED = ("verdict", "rating", "par", "first attempts", "first attempts won")
_EXPORTED_ANSWERS = ("too easy", "about right", "too hard")


@dataclass(frozen=True)
class DealReport:
    deal: RatedDeal
    findings: PlayerFindings


def deals_in(collection: Collection) -> QuerySet[RatedDeal]:
    return RatedDeal.objects.filter(entries__collection=collection).order_by("entries__position")


def reports_of(deals: Iterable[RatedDeal]) -> list[DealReport]:
    findings = findings_by_deal()
    return [DealReport(deal, findings.get(deal.number, PlayerFindings())) for deal in deals]


def csv_download(deals: Iterable[RatedDeal], name: str) -> HttpResponse:
    text = write_deals([*_EXPORTED, *_EXPORTED_ANSWERS], map(_exported, reports_of(deals)))
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return HttpResponse(text, content_type="text/csv; charset=utf-8", headers=headers)


def _exported(report: DealReport) -> list[object]:
    deal, seen = report.deal, report.findings
    rating = None if deal.rating is None else round(deal.rating, 1)
    return [
        *(deal.number, deal.get_verdict_display(), rating, deal.par),
        *(seen.attempts, seen.wins, seen.too_easy, seen.about_right, seen.too_hard),
    ]


def misrated(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    collection = None if pk is None else get_object_or_404(Collection, pk=pk)
    findings = findings_by_deal()
    deals = (deals_in(collection) if collection else RatedDeal.objects).in_bulk(list(findings))
    reports = [
        DealReport(deals[number], seen) for number, seen in findings.items() if number in deals
    ]
    return page(
        request,
        "misrated",
        "What players found",
        collection=collection,
        reports=Paginator(reports, 100).get_page(request.GET.get("page")),
        imagined_players=IMAGINED_PLAYERS,
        misrated_from=MISRATED_FROM,
    )
