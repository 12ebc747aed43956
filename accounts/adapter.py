"""This site's changes to how django-allauth signs people up, in and out."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest
from django.urls import reverse

from accounts.access import announce_change
from accounts.models import User
from accounts.renaming import account_signing_in_as


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": "That name and password do not match.",
        "too_many_login_attempts": "Too many wrong passwords. Try again in five minutes.",
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        super().clean_username(username, shallow=True)
        name: str = User.normalize_username(username)
        if not shallow:
            User(username=name).check_name_is_free()
        return name

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """Accepts a name in any case and script, and one that a moderator has since changed."""
        if account := account_signing_in_as(credentials.get("username", "")):
            credentials["username"] = account.username
        return super().authenticate(request, **credentials)

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """Counts wrong guesses for each password, so that setting a new one ends a lock-out."""
        if account := account_signing_in_as(credentials.get("username", "")):
            credentials = {"username": f"{account.pk} {account.get_session_auth_hash()}"}
        super().pre_authenticate(request, **credentials)

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        """Mails the stored address, because the one that was typed may only resemble it."""
        super().send_password_reset_mail(user, user.email, context)

    def logout(self, request: HttpRequest) -> None:
        player_id = request.user.pk
        super().logout(request)
        # This comes after the sign-out, so that the session's sockets fail their new check.
        if player_id:
            announce_change(player_id)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")
