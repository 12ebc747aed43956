from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest

from accounts.emails import propose_address
from accounts.models import User
from accounts.names import NAME_RULE

LONGEST_ADDRESS = 254
PASSWORD_RULE = "At least 8 characters. Not a common password, only digits, or like your name."
EMAIL_USE = "Used only to reset a forgotten password, once you confirm it from the mail we send."
NO_MAIL = "This server sends no mail. If you forget your password, ask an admin."


def _email_help() -> str:
    return EMAIL_USE if settings.SENDS_MAIL else NO_MAIL


class Worded(forms.Form):
    """Gives allauth's fields the site's own labels and help."""

    wording: tuple[tuple[str, str, str], ...] = ()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, label, help_text in self.wording:
            field = self.fields[name]
            field.label, field.help_text = label, help_text
            field.widget.attrs.pop("placeholder", None)
            field.widget.attrs["autocapitalize"] = "none"


class SignUp(Worded, allauth_forms.SignupForm):
    field_order = ("username", "password1", "email")
    wording = (
        ("username", "Name", f"Shown on the leaderboards. {NAME_RULE}"),
        ("password1", "Password", PASSWORD_RULE),
        ("email", "Email (optional)", ""),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].help_text = _email_help()
        self.fields["email"].validators.append(MaxLengthValidator(LONGEST_ADDRESS))

    def save(self, request: HttpRequest) -> User:
        address = self.cleaned_data.pop("email")  # allauth would send resets to it at once
        account: User = super().save(request)
        if address:
            propose_address(account, address)
        return account


class SignIn(Worded, allauth_forms.LoginForm):
    wording = (("login", "Name", ""), ("password", "Password", ""))


class ChangePassword(Worded, allauth_forms.ChangePasswordForm):
    wording = (
        ("oldpassword", "Current password", ""),
        ("password1", "New password", PASSWORD_RULE),
        ("password2", "New password again", ""),
    )


class AskForReset(Worded, allauth_forms.ResetPasswordForm):
    wording = (("email", "Email", ""),)

    def clean_email(self) -> str:
        """allauth alone would miss an address that is stored with capitals."""
        address: str = self.cleaned_data["email"]
        self.users = list(User.objects.filter(email__iexact=address, is_active=True))
        return address


class ResetPassword(Worded, allauth_forms.ResetPasswordKeyForm):
    wording = ChangePassword.wording[1:]


class ConfirmPassword(forms.Form):
    password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **kwargs)
        self.request = request

    def clean_password(self) -> None:
        # Through allauth, so that a wrong guess counts as it does when signing in.
        credentials = {
            "username": self.request.user.get_username(),
            "password": self.cleaned_data["password"],
        }
        if not get_adapter(self.request).authenticate(self.request, **credentials):
            raise forms.ValidationError("That is not your password.")


class ChangeEmail(ConfirmPassword):
    field_order = ("email", "password")
    email = forms.EmailField(required=False, max_length=LONGEST_ADDRESS)

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(request, **kwargs)
        self.fields["email"].help_text = _email_help()

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()


class NewToken(forms.Form):
    name = forms.CharField(label="New token's name", max_length=60)
