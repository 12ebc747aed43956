"""The forms of the moderators' pages for names and titles."""

from typing import Any

from django import forms

from accounts.models import User
from accounts.names import NAME_RULE, validate_name
from contests.api import ONE_LINE
from contests.names.kinds import ACCOUNT, TEXT_KINDS, TextKind


class SearchForm(forms.Form):
    q = forms.CharField(label="Search", required=False, max_length=150)
    kind = forms.ChoiceField(
        required=False,
        choices=[("", "Every kind"), *((key, each.label) for key, each in TEXT_KINDS.items())],
    )


class TextForm(forms.Form):
    """A new text, under the rules that its player had to keep. `before` is the one on show."""

    before = forms.CharField(widget=forms.HiddenInput, strip=False)

    def __init__(self, kind: TextKind, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.kind = kind
        shared: dict[str, Any] = {
            "label": "Change it to",
            "max_length": getattr(kind.model._meta.get_field(kind.field), "max_length", None),
            "widget": forms.TextInput({"class": "vTextField", "dir": "auto"}),
        }
        if kind is ACCOUNT:
            field = forms.CharField(validators=[validate_name], help_text=NAME_RULE, **shared)
        else:
            complaint = {"invalid": "Use one line, with no control characters."}
            field = forms.RegexField(
                str(ONE_LINE.pattern), strip=True, error_messages=complaint, **shared
            )
        self.fields["text"] = field

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        return User.normalize_username(text) if self.kind is ACCOUNT else text
