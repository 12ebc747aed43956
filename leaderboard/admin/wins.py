"""The admin's pages for inspecting wins, and for releasing or striking them."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from games.admin.history import games_matching
from games.admin.pages import FirstRows, ReadOnly, counted
from leaderboard import moderation
from leaderboard.admin.decisions import moderator_of, who_and_when
from leaderboard.admin.timeline import timeline_of
from leaderboard.models import Result, Ruling

Wins = QuerySet[Result]


class ByStatus(admin.SimpleListFilter):
    """Filters wins by status. The default is held wins, or all wins during a search."""

    title = "status"
    parameter_name = "status"

    def __init__(self, request: HttpRequest, *others: Any) -> None:
        super().__init__(request, *others)
        self.usual = "all" if request.GET.get("q") else "held"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("held", "Held"), *Ruling.Verdict.choices, ("all", "All wins")]

    def value(self) -> str:
        return super().value() or self.usual

    def choices(self, changelist: Any) -> Iterator[Any]:
        _, *named = super().choices(changelist)
        yield from named

    def queryset(self, request: HttpRequest, queryset: Wins) -> Wins:
        if self.value() == "held":
            return queryset.filter(too_fast=True, game__ruling=None)
        if self.value() in Ruling.Verdict.values:
            return queryset.filter(game__ruling__verdict=self.value())
        return queryset


@admin.register(Result)
class WinAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = (
        *("finished", "player", "difficulty", "deal", "moves", "seconds"),
        *("status", "ruled_by", "replay"),
    )
    fields = ("player",)
    list_filter = (ByStatus,)
    ordering = ("-finished_at",)
    paginator = FirstRows
    search_fields = ("game__id",)
    search_help_text = "A game’s id, a deal number or a player’s name."
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    actions = ("release", "strike")

    def get_queryset(self, request: HttpRequest) -> Wins:
        return Result.with_contests.filter(won=True).select_related(
            "game__owner__ban", "game__ruling__by"
        )

    def get_search_results(self, request: HttpRequest, wins: Wins, text: str) -> tuple[Wins, bool]:
        if not (text := text.strip()):
            return wins, False
        return wins.filter(games_matching(text)), False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Allows a win to be deleted only along with its game or player, from their pages."""
        view = request.resolver_match.url_name if request.resolver_match else None
        return obj is not None and not (view or "").startswith("leaderboard_result_")

    def has_rule_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("leaderboard.change_ruling")

    @admin.display(ordering="finished_at")
    def finished(self, win: Result) -> str:
        return f"{win.finished_at:%Y-%m-%d %H:%M} UTC"

    def player(self, win: Result) -> str:
        return format_html("<bdi>{}</bdi>", win.game.owner.username)

    @admin.display(ordering="elapsed_ms")
    def seconds(self, win: Result) -> str:
        return f"{win.elapsed_ms / 1000:.1f}"

    def status(self, win: Result) -> str:
        owner, ruling = win.game.owner, _ruling_on(win)
        notes = {
            "held": win.too_fast and not ruling,
            ruling.verdict if ruling else "": ruling,
            "player banned": hasattr(owner, "ban"),
            "guest": owner.is_guest,
            "played offline": win.uploaded_at,
        }
        return ", ".join(note for note, holds in notes.items() if holds).capitalize() or "Listed"

    def ruled_by(self, win: Result) -> str | None:
        ruling = _ruling_on(win)
        return who_and_when(ruling) if ruling else None

    def replay(self, win: Result) -> str:
        moves = reverse("admin:leaderboard_result_change", args=[win.pk])
        if win.game.owner.private_games:
            return format_html('<a href="{}">Moves</a> (private)', moves)
        public = reverse("replay", args=[win.pk])
        return format_html('<a href="{}">Moves</a> · <a href="{}">Replay</a>', moves, public)

    @admin.action(description="Release the chosen wins", permissions=["rule"])
    def release(self, request: HttpRequest, wins: Wins) -> None:
        self._rule(request, wins, Ruling.Verdict.RELEASED)

    @admin.action(description="Strike the chosen wins", permissions=["rule"])
    def strike(self, request: HttpRequest, wins: Wins) -> None:
        self._rule(request, wins, Ruling.Verdict.STRUCK)

    def _rule(self, request: HttpRequest, wins: Wins, verdict: Ruling.Verdict) -> None:
        chosen = list(wins)
        moderation.rule_on([win.pk for win in chosen], verdict, moderator_of(request))
        for win in chosen:
            self.log_change(request, win, f"{verdict.label}.")
        messages.success(request, f"{verdict.label} {counted(len(chosen), 'win')}.")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        # Django runs a permitted action for staff who may see the list, and ignores any other.
        if request.method == "POST" and not self.has_rule_permission(request):
            raise PermissionDenied
        return super().changelist_view(request, {"title": "Wins"})

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        win = context["original"]
        context.update(
            timeline_of(win, moderator_of(request).pk),
            title=f"A win on deal #{win.deal}",
            subtitle=None,
            status=self.status(win),
            ruling=_ruling_on(win),
            ruled_by=self.ruled_by(win),
        )
        return super().render_change_form(request, context, *args, **kw)


def _ruling_on(win: Result) -> Ruling | None:
    return getattr(win.game, "ruling", None)
