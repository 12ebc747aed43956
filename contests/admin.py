"""The moderators' pages for names and titles: the list, one text, and the log of changes."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse

from accounts.models import NameChange, NameTaken
from contests.names.changing import ChangedMeanwhile, change_text
from contests.names.forms import SearchForm, TextForm
from contests.names.kinds import ACCOUNT, NICKNAMES, TEXT_KINDS, TextKind, texts
from leaderboard.admin.decisions import moderator_of

ROWS_A_PAGE = 100
THE_LIST = "admin:accounts_namechange_changelist"


@admin.register(NameChange)
class NamesAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Has only pages of its own, since its list is drawn from several tables."""

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("accounts.moderate_names")

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        return {"change": self.has_view_permission(request)}

    def get_urls(self) -> list[URLPattern]:
        return [
            path("", self._guarded(self.listing), name="accounts_namechange_changelist"),
            path("log/", self._guarded(self.log), name="names_log"),
            path("<slug:kind>/<slug:row>/", self._guarded(self.one_text), name="names_text"),
        ]

    def listing(self, request: HttpRequest) -> HttpResponse:
        form = SearchForm(request.GET)
        found: Any = []
        if form.is_valid():
            chosen, search = form.cleaned_data["kind"], form.cleaned_data["q"]
            found = texts([TEXT_KINDS[chosen]] if chosen else list(TEXT_KINDS.values()), search)
        page = Paginator(found, ROWS_A_PAGE).get_page(request.GET.get("page"))
        rows = [(TEXT_KINDS[each["text_kind"]].label, each) for each in page]
        return self._page(request, "list", "Names and titles", form=form, page=page, rows=rows)

    def log(self, request: HttpRequest) -> HttpResponse:
        changes = NameChange.objects.select_related("by").order_by("-pk")
        page = Paginator(changes, ROWS_A_PAGE).get_page(request.GET.get("page"))
        rows = [(TEXT_KINDS[each.kind].label, each) for each in page]
        return self._page(request, "log", "Log of changes", page=page, rows=rows)

    def one_text(self, request: HttpRequest, kind: str, row: str) -> HttpResponse:
        if not (chosen := TEXT_KINDS.get(kind)):
            raise Http404
        try:
            found = get_object_or_404(chosen.model._default_manager.filter(chosen.shown), pk=row)
        except ValueError as error:
            raise Http404 from error
        text = getattr(found, chosen.field)
        form = TextForm(chosen, initial={"before": text, "text": text})
        if request.method == "POST":
            typed = request.POST.dict()
            if "remove" in typed:
                typed["text"] = chosen.text_after_removal()
            form = TextForm(chosen, typed)
            form.fields["text"].required = "remove" not in typed
            if form.is_valid() and _apply(request, chosen, str(found.pk), form):
                return redirect(f"{reverse(THE_LIST)}?{request.GET.urlencode()}")
        facts = {"is_account": chosen is ACCOUNT, "is_nickname": chosen in NICKNAMES}
        return self._page(request, "text", chosen.label, form=form, text=text, kind=chosen, **facts)

    def _guarded(self, view: Callable[..., HttpResponse]) -> Callable[..., Any]:
        def guarded(request: HttpRequest, **parts: str) -> HttpResponse:
            if not self.has_view_permission(request):
                raise PermissionDenied
            return view(request, **parts)

        return self.admin_site.admin_view(guarded)

    def _page(self, request: HttpRequest, name: str, title: str, **shown: Any) -> HttpResponse:
        context = self.admin_site.each_context(request) | {"title": title} | shown
        return render(request, f"admin/names/{name}.html", context)


def _apply(request: HttpRequest, kind: TextKind, key: str, form: TextForm) -> bool:
    """Makes the change and says what came of it. False means that the form needs correcting."""
    before, after = form.cleaned_data["before"], form.cleaned_data["text"]
    if before == after:
        messages.info(request, "Nothing was changed.")
        return True
    try:
        change_text(kind, key, before, after, moderator_of(request))
    except NameTaken as error:
        form.add_error("text", error)
        return False
    except ChangedMeanwhile:
        messages.warning(request, f"“{before}” had already been changed, so nothing was done.")
    else:
        outcome = f"is now “{after}”" if after else "was removed"
        messages.success(request, f"“{before}” {outcome}.")
    return True
