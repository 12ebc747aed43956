from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest
from django.urls import reverse

from accounts.access import announce_change


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": "That name and password do not match.",
        "username_taken": "That name is taken.",
        "too_many_login_attempts": "Too many wrong passwords. Try again in five minutes.",
    }

    def logout(self, request: HttpRequest) -> None:
        player_id = request.user.pk
        super().logout(request)
        # Only now that the session is gone will its sockets fail the check.
        if player_id:
            announce_change(player_id)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")
