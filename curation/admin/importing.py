"""Typed, pasted or uploaded lists: previewed first, then added whole or not at all."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from curation import editing
from curation.admin.confirming import digest_of, is_as_shown
from curation.admin.pages import page, record
from curation.deal_lists import LARGEST_LIST_BYTES, DealList, decode, read_deals
from curation.editing import LARGEST_COLLECTION
from curation.models import Collection, RatedDeal
from games.admin.pages import counted, url_of
from games.rules.errors import Refusal

SIZE_LIMIT = (
    f"A list may have up to {LARGEST_COLLECTION:,} deals and {LARGEST_LIST_BYTES // 1000} kB."
)


class ImportForm(forms.Form):
    text = forms.CharField(
        label="Type or paste deals",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "placeholder": "617; 1941; 1,000,000"}),
    )
    file = forms.FileField(label="Or choose a CSV file", required=False, help_text=SIZE_LIMIT)
    replace = forms.BooleanField(label="Replace the deals that the draft has now", required=False)

    found: DealList

    def clean(self) -> None:
        if self.errors:
            return
        text, file = self.cleaned_data["text"], self.cleaned_data["file"]
        if bool(text.strip()) == bool(file):
            raise forms.ValidationError("Give either some deals or a file.")
        if (file.size if file else len(text.encode())) > LARGEST_LIST_BYTES:
            raise forms.ValidationError(f"That is too large. {SIZE_LIMIT}")
        try:
            self.found = read_deals(decode(file.read()) if file else text)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
        if self.found.faults:
            raise forms.ValidationError(list(self.found.faults))
        if len(self.found.numbers) > LARGEST_COLLECTION:
            raise forms.ValidationError(f"That is {counted(len(self.found.numbers))}. {SIZE_LIMIT}")


def import_deals(request: HttpRequest, pk: int) -> HttpResponse:
    draft = get_object_or_404(Collection, pk=pk)
    if draft.status != Collection.Status.DRAFT:
        raise Refusal("wrong_status", f"{draft} is {draft.status}, so cannot be changed.")
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if not form.is_valid():
        return page(request, "collection/import", "Add deals", collection=draft, form=form)

    numbers, replace = form.found.numbers, form.cleaned_data["replace"]
    with editing.holding(draft, "changed"):
        present = set(editing.numbers_in(draft))
        added = [number for number in numbers if replace or number not in present]
        dropped = sorted(present - set(numbers)) if replace else []
        shown = digest_of(draft.difficulty, added, dropped)
        if "confirm" in request.POST and is_as_shown(request, shown):
            (editing.set_deals if replace else editing.add_deals)(draft, numbers)
            deed = "Replaced its deals with" if replace else "Added"
            record(request, draft, f"{deed} {counted(len(added))}.")
            return redirect(url_of(draft))
    return page(
        request,
        "collection/preview",
        "Check before adding",
        collection=draft,
        found=form.found,
        rows=_preview(form.found, present),
        replace=replace,
        added=len(added),
        dropped=len(dropped),
        shown=shown,
    )


def _preview(found: DealList, present: set[int]) -> list[dict[str, Any]]:
    known = RatedDeal.objects.in_bulk(found.numbers)
    return [
        {"line": line, "deal": known.get(n) or RatedDeal(number=n), "is_present": n in present}
        for n, line in found.lines.items()
    ]
