from typing import cast

from allauth.account.adapter import get_adapter
from allauth.account.views import SignupView
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.deletion import delete_player
from accounts.models import NameTaken, User
from accounts.tokens import MOST_TOKENS, issue_token, revoke_tokens
from frontend.account import emails, forms

form_page = require_http_methods(["GET", "HEAD", "POST"])


class SignUp(SignupView):
    def form_valid(self, form: forms.SignUp) -> HttpResponse:
        try:
            response = super().form_valid(form)
        except NameTaken as error:  # by another sign-up, since the form checked it
            form.add_error("username", error)
            response = self.form_invalid(form)
        else:
            if self.user.unconfirmed_email:
                emails.send_confirmation(self.request, self.user)
        return cast(HttpResponse, response)


@require_safe
@ensure_csrf_cookie
def settings_page(request: HttpRequest) -> HttpResponse:
    return render(request, "account/settings.html")


@login_required
@form_page
def overview(request: HttpRequest) -> HttpResponse:
    account = cast(User, request.user)
    form = forms.NewToken(request.POST if request.method == "POST" else None)
    new_token = None
    if form.is_valid():
        try:
            # Shown without a redirect, which would mean storing it on the way.
            new_token, form = issue_token(account, form.cleaned_data["name"]), forms.NewToken()
        except ValidationError as error:
            form.add_error("name", error)
    context = {
        "form": form,
        "new_token": new_token,
        "tokens": account.tokens.order_by("pk"),
        "most_tokens": MOST_TOKENS,
    }
    return render(request, "account/overview.html", context, status=201 if new_token else 200)


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    if revoke_tokens(cast(User, request.user), pk=token_id):
        messages.success(request, "The token is revoked.")
    else:
        messages.info(request, "Your account no longer has that token.")
    return redirect("account")


@login_required
@form_page
def delete(request: HttpRequest) -> HttpResponse:
    form = forms.ConfirmPassword(request)
    if not form.is_valid():
        return render(request, "account/delete.html", {"form": form})
    delete_player(cast(User, request.user))
    get_adapter(request).logout(request)
    messages.success(request, "Your account and its games are deleted.")
    return redirect("account_login")


def admin_sign_in(request: HttpRequest) -> HttpResponse:
    """Stands in for the admin's own form, which has no limit on guessing."""
    if request.user.is_authenticated and not request.user.is_staff:
        raise PermissionDenied
    return redirect_to_login(request.GET.get("next") or reverse("admin:index"))


@require_POST
@login_required
def name_seen(request: HttpRequest) -> HttpResponse:
    """Dismisses the notice that a moderator has renamed the account."""
    User.objects.filter(pk=cast(User, request.user).pk).update(renamed_at=None)
    back = request.POST.get("next", "")
    is_here = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if is_here else "/")
