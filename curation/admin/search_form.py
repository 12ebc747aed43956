"""The form that starts a search for deals."""

from typing import Any

from django import forms

from curation.editing import LARGEST_COLLECTION
from curation.models import CandidateSearch, Collection
from curation.starter_collections import BANDS
from games.domain.difficulties import RATED

HIGHEST_RATING = 200


def _rating_field() -> forms.FloatField:
    return forms.FloatField(min_value=0, max_value=HIGHEST_RATING, required=False)


class SearchForm(forms.ModelForm):  # type: ignore[type-arg]
    difficulty = forms.ChoiceField(
        choices=[
            (key, f"{RATED[key].label}: {lowest:g} to {highest:g}")
            for key, (lowest, highest) in BANDS.items()
        ],
        widget=forms.RadioSelect,
        help_text="Leave the ratings below empty to use this band.",
    )
    lowest_rating = _rating_field()
    highest_rating = _rating_field()
    wanted = forms.IntegerField(
        label="Deals wanted", min_value=1, max_value=LARGEST_COLLECTION, initial=100
    )
    draft = forms.ModelChoiceField(
        Collection.objects.filter(status=Collection.Status.DRAFT).order_by("-pk"),
        label="Add them to",
        empty_label="A new draft",
        required=False,
    )

    class Meta:
        model = CandidateSearch
        fields = ("difficulty", "lowest_rating", "highest_rating", "wanted", "draft")

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if self.errors:
            return given
        for name, preset in zip(
            ("lowest_rating", "highest_rating"), BANDS[given["difficulty"]], strict=True
        ):
            if given[name] is None:
                given[name] = preset
        if given["lowest_rating"] >= given["highest_rating"]:
            band = f"{given['lowest_rating']:g} to {given['highest_rating']:g}"
            raise forms.ValidationError(f"The lowest rating must be below the highest, not {band}.")
        if draft := given["draft"]:
            room = LARGEST_COLLECTION - draft.entries.count()
            if given["wanted"] > room:
                self.add_error("wanted", f"{draft} has room for only {room:,} more.")
            if draft.difficulty != given["difficulty"]:
                self.add_error("draft", f"{draft} is for another difficulty.")
        return given
