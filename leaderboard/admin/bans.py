"""The admin's pages for banning players from the leaderboards."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import User
from leaderboard import moderation
from leaderboard.admin.decisions import moderator_of, who_and_when
from leaderboard.models import Ban


class AccountByName(forms.ModelChoiceField):  # type: ignore[type-arg]
    def to_python(self, value: Any) -> Any:
        account = User.objects.named((value or "").strip()).first()
        return super().to_python(account.username if account else value)


class BanForm(forms.ModelForm):  # type: ignore[type-arg]
    reason = forms.CharField(
        max_length=200,
        widget=forms.TextInput({"class": "vTextField"}),
        help_text="For other moderators. The player is not shown it.",
    )


@admin.register(Ban)
class BanAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = BanForm
    fields = ("player", "reason")
    list_display = ("player", "reason", "banned_by")
    list_select_related = ("player", "by")
    ordering = ("-at",)
    search_fields = ("player__username",)
    actions = ("lift",)

    def get_fields(self, request: HttpRequest, obj: Ban | None = None) -> Any:
        return ("player", "reason", "banned_by") if obj else self.fields

    def get_readonly_fields(self, request: HttpRequest, obj: Ban | None = None) -> Any:
        return ("player", "banned_by") if obj else ()

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name != "player":
            return super().formfield_for_dbfield(db_field, request, **options)
        # The name is typed, because a drop-down list would hold every account.
        return AccountByName(
            User.objects.filter(is_guest=False),
            to_field_name="username",
            widget=forms.TextInput({"class": "vTextField"}),
            help_text="Their name. They leave every leaderboard, and may still play.",
            error_messages={"invalid_choice": "No account has that name."},
        )

    def get_search_results(
        self, request: HttpRequest, bans: QuerySet[Ban], text: str
    ) -> tuple[QuerySet[Ban], bool]:
        found, has_repeats = super().get_search_results(request, bans, text)
        return found | bans.filter(player__in=User.objects.named(text.strip())), has_repeats

    def get_actions(self, request: HttpRequest) -> Any:
        actions = super().get_actions(request)
        actions.pop("delete_selected", None)  # it would not list the players again
        return actions

    @admin.display(ordering="at")
    def banned_by(self, ban: Ban) -> str:
        return who_and_when(ban)

    def save_model(self, request: HttpRequest, obj: Ban, form: Any, change: bool) -> None:
        moderation.ban(obj.player_id, obj.reason, moderator_of(request))
        _note(request, obj.player, f"Banned from the leaderboards: {obj.reason}")

    def delete_model(self, request: HttpRequest, obj: Ban) -> None:
        moderation.lift_ban(obj.player_id)
        _note(request, obj.player, "Ban lifted.")

    @admin.action(description="Lift the chosen bans", permissions=["delete"])
    def lift(self, request: HttpRequest, bans: QuerySet[Ban]) -> None:
        for ban in bans:
            self.delete_model(request, ban)
            messages.success(request, f"{ban.player} is back on the leaderboards.")


def _note(request: HttpRequest, player: User, deed: str) -> None:
    """Logs a deed in the player's History in the admin, where it stays after the ban is lifted."""
    admin.site.get_model_admin(User).log_change(request, player, deed)
