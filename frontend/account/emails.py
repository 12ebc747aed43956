"""The pages that change and confirm an account's email address."""

from typing import cast

from allauth.account.adapter import get_adapter
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from accounts.emails import address_with_key, confirm_address, confirmation_key, propose_address
from accounts.models import User
from frontend.account import forms


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def change(request: HttpRequest) -> HttpResponse:
    account = cast(User, request.user)
    form = forms.ChangeEmail(request, initial={"email": account.unconfirmed_email or account.email})
    if not form.is_valid():
        return render(request, "account/change_email.html", {"form": form})
    propose_address(account, form.cleaned_data["email"])
    if account.unconfirmed_email:
        send_confirmation(request, account)
    else:
        messages.success(request, f"Your address is {'saved' if account.email else 'removed'}.")
    return redirect("account")


@login_required
@require_POST
def send_again(request: HttpRequest) -> HttpResponse:
    account = cast(User, request.user)
    if account.unconfirmed_email:
        send_confirmation(request, account)
    return redirect("account")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def confirm(request: HttpRequest, key: str) -> HttpResponse:
    """Needs the account as well as the link, since a mistyped address is a stranger's."""
    account = cast(User, request.user)
    address = address_with_key(account, key)
    if not address or (request.method != "POST" and address != account.email):
        return render(request, "account/confirm_email.html", {"address": address})
    confirm_address(account, address)
    messages.success(request, "Your address is confirmed.")
    return redirect("account")


def send_confirmation(request: HttpRequest, account: User) -> None:
    """Mails the link, and tells the player what became of it."""
    address = account.unconfirmed_email
    if not ratelimit.consume(request, action="confirm_address", key=address, user=account):
        messages.error(
            request,
            "Too many links were asked for, so none was sent. "
            "Ask again from your account page in an hour.",
        )
        return
    path = reverse("account_confirm_address", args=[confirmation_key(account, address)])
    context = {"user": account, "link": request.build_absolute_uri(path)}
    get_adapter(request).send_mail("account/email/confirm_address", address, context)
    if settings.SENDS_MAIL:
        messages.success(request, f"A link is on its way to {address}. Open it to confirm.")
    else:
        messages.info(request, f"Your address is saved, unconfirmed. {forms.NO_MAIL}")


def context(request: HttpRequest) -> dict[str, bool]:
    return {"sends_mail": settings.SENDS_MAIL}
