"""The admin pages for users, with the actions that appoint curators."""

from collections.abc import Iterator
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.deletion import FORMER_STAFF, delete_player
from accounts.groups import CURATORS
from accounts.models import NameTaken, User

# allauth's copy of email addresses is hidden, because the site uses `User.email`.
admin.site.unregister(EmailAddress)


class ByKind(admin.SimpleListFilter):
    """A filter that hides guests until they are asked for, since every visitor makes one."""

    title = "kind"
    parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("guests", "Guests"), ("all", "Everyone")]

    def choices(self, changelist: Any) -> Iterator[Any]:
        default, *others = super().choices(changelist)
        yield from [{**default, "display": "Accounts"}, *others]

    def queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> QuerySet[User]:
        kind = self.value()
        return queryset if kind == "all" else queryset.filter(is_guest=kind == "guests")


@admin.register(User)
class PlayerAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = ("username", "roles", "is_staff", "is_superuser", "is_active", "date_joined")
    list_filter = (ByKind, "groups", "is_staff", "is_active")
    show_facets = admin.ShowFacets.NEVER
    actions = ("make_curators", "unmake_curators")

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        users = super().get_queryset(request).exclude(username=FORMER_STAFF)
        return users.prefetch_related("groups")

    def get_search_results(
        self, request: HttpRequest, users: QuerySet[User], text: str
    ) -> tuple[QuerySet[User], bool]:
        found, has_repeats = super().get_search_results(request, users, text)
        return found | users.filter(pk__in=User.objects.named(text.strip())), has_repeats

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except NameTaken:
            # Someone took the name after the form had checked it. This time the form will say so.
            return super().changeform_view(request, *args, **kwargs)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        # A guest's name breaks the rule for accounts, and would keep the form from saving.
        return ("username",) if obj and obj.is_guest else ()

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Lets a player be deleted with their games, which the admin cannot delete singly."""
        names = [f"{user}, with all their games" for user in objs]
        return names, {"users": len(names)}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        self.delete_queryset(request, User.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            delete_player(user)

    @admin.display(description="Groups")
    def roles(self, user: User) -> str | None:
        return ", ".join(group.name for group in user.groups.all()) or None

    def has_appoint_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    @admin.action(description="Make curators", permissions=["appoint"])
    def make_curators(self, request: HttpRequest, users: QuerySet[User]) -> None:
        if not (curators := Group.objects.filter(name=CURATORS).first()):
            messages.error(request, f"There is no {CURATORS} group. Restart the server to make it.")
            return
        for user in users:
            if user.is_guest:
                messages.error(request, f"{user} is a guest, and has no password to sign in with.")
                continue
            user.groups.add(curators)
            user.is_staff = True
            user.save(update_fields=["is_staff"])
            self.log_change(request, user, "Made a curator.")
            messages.success(request, f"{user} is now a curator.")

    @admin.action(description="Remove from the curators", permissions=["appoint"])
    def unmake_curators(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            user.groups.remove(*Group.objects.filter(name=CURATORS))
            if not user.is_superuser and not user.get_all_permissions():
                user.is_staff = False
                user.save(update_fields=["is_staff"])
            self.log_change(request, user, "Removed from the curators.")
            messages.success(request, f"{user} is not a curator now.")
