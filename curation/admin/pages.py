"""What the curators' pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from curation.models import Collection
from games.admin.pages import url_of
from games.rules.errors import Refusal


def route(pattern: str, view: Callable[..., HttpResponse], name: str, needs: str) -> URLPattern:
    """A page for staff with the permission `needs`. A refusal is shown on its collection's page."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not request.user.has_perm(f"curation.{needs}"):
            raise PermissionDenied
        try:
            return view(request, **arguments)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(url_of(Collection(pk=arguments["pk"])))

    return path(pattern, admin.site.admin_view(guarded), name=name)


def page(request: HttpRequest, template: str, title: str, **context: Any) -> TemplateResponse:
    context = {**admin.site.each_context(request), "title": title, **context}
    return TemplateResponse(request, f"admin/curation/{template}.html", context)


def record(request: HttpRequest, row: Model, deed: str) -> None:
    """Tells the curator, and adds to the row's History."""
    admin.site.get_model_admin(type(row)).log_change(request, row, deed)
    messages.success(request, deed)
