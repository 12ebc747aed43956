"""What the admin's own pages share."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from games.models import Collection
from games.rules.errors import Refusal


def route(pattern: str, view: Callable[..., HttpResponse], name: str, needs: str) -> URLPattern:
    """A page for staff with the permission `needs`. A refusal is shown on its collection's page."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not request.user.has_perm(f"games.{needs}"):
            raise PermissionDenied
        try:
            return view(request, **arguments)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(url_of(Collection(pk=arguments["pk"])))

    return path(pattern, admin.site.admin_view(guarded), name=name)


def page(request: HttpRequest, template: str, title: str, **context: Any) -> TemplateResponse:
    context = {**admin.site.each_context(request), "title": title, **context}
    return TemplateResponse(request, f"admin/games/{template}.html", context)


def url_of(row: Model) -> str:
    return reverse(f"admin:games_{row._meta.model_name}_change", args=[row.pk])


def link_to(row: Model) -> str:
    return format_html('<a href="{}">{}</a>', url_of(row), row)


def record(request: HttpRequest, row: Model, deed: str) -> None:
    """Tells the curator, and adds to the row's History."""
    admin.site.get_model_admin(type(row)).log_change(request, row, deed)
    messages.success(request, deed)


def counted(count: int, noun: str = "deal") -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


class FirstRows(Paginator):  # type: ignore[type-arg]
    """Counting millions of rows takes longer than the rest of a page. Search finds the others."""

    MOST = 10_000

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return int(rows.order_by().values("pk")[: self.MOST].count())


class ReadOnly:
    """Holds for superusers too."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
