"""The curators' pages for puzzles. They can look at a puzzle, withdraw it and restore it."""

import re
from typing import Any, TypeAlias

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse

from games import hooks
from games.admin.pages import ReadOnly, counted
from games.errors import Forbidden
from games.play.visibility import seen_by_anyone
from games.rules.rulebook import rulebook
from training.models import PuzzleOutcome, StoredPuzzle
from training.puzzles.own import note_help_with_source
from training.puzzles.puzzle import THEMES

Puzzles: TypeAlias = QuerySet[StoredPuzzle]

_RATINGS = re.compile(r"(\d{1,4})\s*(?:-|–|to)\s*(\d{1,4})")


class ByTheme(admin.SimpleListFilter):
    title = "theme"
    parameter_name = "theme"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(key, theme.title) for key, theme in THEMES.items()]

    def queryset(self, request: HttpRequest, puzzles: Puzzles) -> Puzzles:
        return puzzles.filter(theme=self.value()) if self.value() in THEMES else puzzles


class BySource(admin.SimpleListFilter):
    title = "source"
    parameter_name = "source"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("shipped", "Shipped"), ("own", "A player's game")]

    def queryset(self, request: HttpRequest, puzzles: Puzzles) -> Puzzles:
        return puzzles.filter(owner__isnull=self.value() == "shipped") if self.value() else puzzles


@admin.register(StoredPuzzle)
class PuzzleAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("id", "is_offered", "theme_title", "rated", "tries", "source")
    list_filter = (ByTheme, "is_withdrawn", BySource)
    list_select_related = ("owner",)
    ordering = ("rating",)
    search_fields = ("id", "=owner__username")
    search_help_text = "A puzzle's id, a player's name, or a range of ratings, such as 1400-1500."
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    actions = ("withdraw", "restore")

    def get_queryset(self, request: HttpRequest) -> Puzzles:
        """A player's own puzzle is hidden from those who may not see the game that it is from."""
        puzzles = super().get_queryset(request).defer("data")
        if request.user.is_superuser:
            return puzzles
        return puzzles.filter(Q(owner=None) | seen_by_anyone("source_game__"))

    def get_search_results(
        self, request: HttpRequest, puzzles: Puzzles, text: str
    ) -> tuple[Puzzles, bool]:
        if ratings := _RATINGS.fullmatch(text.strip()):
            lowest, highest = sorted(map(int, ratings.groups()))
            return puzzles.filter(rating__range=(lowest - 0.5, highest + 0.5)), False
        return super().get_search_results(request, puzzles, text)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Puzzles"})

    @admin.display(description="Theme", ordering="theme")
    def theme_title(self, stored: StoredPuzzle) -> str:
        return THEMES[stored.theme].title if stored.theme in THEMES else stored.theme

    @admin.display(description="Rating", ordering="rating")
    def rated(self, stored: StoredPuzzle) -> str:
        return f"{stored.rating:.0f} ± {stored.deviation:.0f}"

    def source(self, stored: StoredPuzzle) -> str:
        return f"A game of {stored.owner}" if stored.owner else "Shipped"

    @admin.display(description="Offered", boolean=True, ordering="is_withdrawn")
    def is_offered(self, stored: StoredPuzzle) -> bool:
        return not stored.is_withdrawn

    def has_withdraw_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("training.change_storedpuzzle")

    @admin.action(description="Withdraw", permissions=["withdraw"])
    def withdraw(self, request: HttpRequest, puzzles: Puzzles) -> None:
        self._set_withdrawn(request, puzzles, is_withdrawn=True)

    @admin.action(description="Restore", permissions=["withdraw"])
    def restore(self, request: HttpRequest, puzzles: Puzzles) -> None:
        self._set_withdrawn(request, puzzles, is_withdrawn=False)

    def _set_withdrawn(self, request: HttpRequest, puzzles: Puzzles, *, is_withdrawn: bool) -> None:
        deed = "Withdrew" if is_withdrawn else "Restored"
        changing = puzzles.exclude(is_withdrawn=is_withdrawn)
        if changed := list(changing):
            changing.update(is_withdrawn=is_withdrawn)
            LogEntry.objects.log_actions(request.user.pk or 0, changed, CHANGE, f"{deed} it.")
        messages.success(request, f"{deed} {counted(len(changed), 'puzzle')}.")

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        stored = context["original"]
        puzzle = stored.puzzle
        refusal = _why_no_solution(request.user.pk or 0, stored)
        context.update(
            title=f"Puzzle {stored.pk}",
            subtitle=None,
            theme=THEMES.get(stored.theme),
            may_withdraw=self.has_withdraw_permission(request),
            refusal=refusal,
            results=PuzzleOutcome.objects.filter(puzzle=stored.pk).aggregate(
                tries=Count("*"), solves=Count("pk", filter=Q(solved=True))
            ),
            solution={
                "rulebook": rulebook(),
                "layout": puzzle.board.as_json(),
                "line": [] if refusal else puzzle.solution,
                "start": "The puzzle",
            },
        )
        return super().render_change_form(request, context, *args, **kw)


def _why_no_solution(curator_id: int, stored: StoredPuzzle) -> str:
    """Returns why the curator may not see the solution now, or nothing if they may.

    The solution of a player's own puzzle counts as help with the deal that it came from.
    """
    try:
        hooks.refuse_during_attempt(curator_id, stored.puzzle.board)
        note_help_with_source(curator_id, stored)
    except Forbidden as refusal:
        return refusal.message
    return ""
