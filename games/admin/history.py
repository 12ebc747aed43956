"""Games and their events, which nobody may change. Only superusers see hidden ones."""

from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from accounts.models import User
from games.admin.pages import FirstRows, ReadOnly, link_to
from games.domain.difficulties import DIFFICULTIES
from games.models import Game, GameSummary, StoredEvent
from games.play.visibility import seen_by_anyone
from games.rules.deals import parse_deal_number
from games.rules.errors import BadInput
from games.store.times import as_datetime


def games_matching(text: str) -> Q:
    """A filter for a search by game id, player or deal, on any table whose key is the game."""
    theirs = Game.objects.filter(owner__in=User.objects.named(text))
    wanted = Q(pk=text) | Q(pk__in=theirs.values("pk"))
    with suppress(BadInput):
        of_deal = GameSummary.objects.filter(deal=parse_deal_number(text))
        wanted |= Q(pk__in=of_deal.values("pk"))
    return wanted


class DifficultyFilter(admin.SimpleListFilter):
    """Django's own filter would read every game to find the choices."""

    title = "difficulty"
    parameter_name = "summary__difficulty"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(key, each.label) for key, each in DIFFICULTIES.items()]

    def queryset(self, request: HttpRequest, games: QuerySet[Game]) -> QuerySet[Game]:
        return games.filter(summary__difficulty=self.value()) if self.value() else games


@admin.register(Game)
class GameAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("id", "player", "deal", "difficulty", "outcome", "started", "history")
    fields = list_display
    list_filter = (DifficultyFilter,)
    list_select_related = ("owner", "summary")
    ordering = ("-summary__started_at", "-summary__game")
    paginator = FirstRows
    search_fields = ("id",)
    search_help_text = "A game’s id, a deal number or a player’s name."
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        # The filter makes an inner join, which lets the summaries' index give the order.
        games = super().get_queryset(request).filter(summary__isnull=False)
        if request.user.is_superuser:
            return games
        return games.filter(seen_by_anyone())

    def get_search_results(
        self, request: HttpRequest, games: QuerySet[Game], text: str
    ) -> tuple[QuerySet[Game], bool]:
        if not (text := text.strip()):
            return games, False
        return games.filter(games_matching(text)), False

    def player(self, game: Game) -> str:
        return game.owner.username

    @admin.display(ordering="summary__deal")
    def deal(self, game: Game) -> int | None:
        return game.summary.deal

    def difficulty(self, game: Game) -> str:
        return game.summary.difficulty

    @admin.display(ordering="summary__outcome")
    def outcome(self, game: Game) -> str:
        return game.summary.outcome or "open"

    @admin.display(ordering="summary__started_at")
    def started(self, game: Game) -> str:
        return f"{game.summary.started_at:%Y-%m-%d %H:%M} UTC"

    def history(self, game: Game) -> str:
        events = reverse("admin:games_storedevent_changelist", query={"q": game.pk})
        return format_html('<a href="{}">Events</a>', events)


@admin.register(StoredEvent)
class EventAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("seq", "type", "payload", "when", "of_game")
    fields = ("of_game", "seq", "type", "payload", "payload_version", "when", "command_id")
    search_fields = ("game__id__exact",)
    search_help_text = "A game’s id."
    # The table is the largest by far, so it is only ever read in the order of an index.
    sortable_by = ()
    paginator = FirstRows
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[StoredEvent]:
        events = super().get_queryset(request)
        if request.user.is_superuser:
            return events
        return events.filter(seen_by_anyone("game__"))

    def get_ordering(self, request: HttpRequest) -> Any:
        return ("seq",) if request.GET.get("q") else ("-pk",)

    def when(self, event: StoredEvent) -> str:
        return f"{as_datetime(event.at):%Y-%m-%d %H:%M:%S} UTC"

    @admin.display(description="Game")
    def of_game(self, event: StoredEvent) -> str:
        return link_to(Game(pk=event.game_id))
