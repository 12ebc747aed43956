import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest
from django.urls import reverse

from accounts.access import announce_change

logger = logging.getLogger(__name__)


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

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            # An error page would tell a stranger that the address has an account.
            logger.error("Cannot send mail: %s", error)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")
