"""What the admin pages of every app share."""

from functools import cached_property
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html


def url_of(row: Model) -> str:
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])


def link_to(row: Model) -> str:
    return format_html('<a href="{}">{}</a>', url_of(row), row)


def counted(count: int, noun: str = "deal") -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


class FirstRows(Paginator):  # type: ignore[type-arg]
    """Pages through the first rows only, since counting millions is slow. Search finds the rest."""

    MOST = 10_000

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return int(rows.order_by().values("pk")[: self.MOST].count())


class ReadOnly:
    """Lets nobody add, change or delete rows, not even a superuser."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
