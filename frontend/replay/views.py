"""The replay page. Its script fetches the moves, so that seeing them is recorded as help."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.authentication import player_of
from contests.api import site_of
from contests.secrecy import is_revealed, is_withheld
from contests.standings.summaries import summary_of
from frontend.contests.wording import name_of
from frontend.game_pages import game_page
from frontend.ladder.game import replay_context
from frontend.records.wording import day
from frontend.tournaments import attempts as tournament_attempts
from games.domain.difficulties import RATED
from games.help.permission import may_have_verdicts
from games.models import GameSummary
from games.rules.rulebook import rulebook


@require_safe
@game_page
def replay(request: HttpRequest, summary: GameSummary) -> HttpResponse:
    """A puzzle has no replay: its own page shows how it ended, and keeps the solver away."""
    if summary.origin == "puzzle":
        return redirect("game", summary.pk)
    return replay_page(request, summary)


@ensure_csrf_cookie
def replay_page(request: HttpRequest, summary: GameSummary) -> HttpResponse:
    viewer = player_of(request)
    context = {
        "summary": summary,
        "name": f"Deal #{summary.deal}" if summary.deal else "Pasted board",
        "deal": summary.deal if summary.origin == "solo" else None,
        "kind": _kind(summary),
        "may_analyse": may_have_verdicts(summary, viewer.pk if viewer else None),
        "page_data": {"rulebook": rulebook(), "game": summary.pk},
    }
    if summary.daily:
        label = RATED[summary.difficulty].label
        context |= {"name": f"Daily, {day(summary.daily)}", "kind": f"{label}, unranked"}
    if summary.origin == "contest":
        context |= _of_attempt(request, summary)
    elif summary.origin == "ladder":
        context |= replay_context(request, summary)
    return render(request, "frontend/replay/page.html", context)


def _kind(summary: GameSummary) -> str:
    unranked = {"import": "Imported", "practice": "Practice"}
    kind = unranked.get(summary.origin) or summary.difficulty_label
    return f"Offline · {kind}" if summary.uploaded_at else kind


def _of_attempt(request: HttpRequest, summary: GameSummary) -> dict[str, object]:
    entry, viewer = summary.game.entry, player_of(request)
    contest = entry.contest
    described = summary_of(contest, site_of(request))
    is_known = is_revealed(contest.pk, viewer.pk if viewer else None)
    context: dict[str, object] = {
        "contest": contest.pk,
        "standings_url": reverse("contest", args=[contest.pk]),
        "seal_source": f"contests/{contest.pk}",
        "nickname": entry.nickname,
        "name": name_of(described),
        "sealed": described if described.sealed else None,
        "is_withheld": is_withheld(contest),
        "deal": contest.deal if is_known else None,
    }
    if contest.tournament_id:
        context |= tournament_attempts.replay_context(request, contest)
    return context
