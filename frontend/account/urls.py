from allauth.account import views as allauth
from django.urls import path, re_path

from accounts.fair_use.costs import PASSWORDS, QUICK
from frontend.account import emails, views

urlpatterns = [
    path("", QUICK(views.overview), name="account"),
    path("sign-up", QUICK(views.SignUp.as_view(), POST=PASSWORDS), name="account_signup"),
    path("sign-in", QUICK(allauth.login, POST=PASSWORDS), name="account_login"),
    path("sign-out", QUICK(allauth.logout), name="account_logout"),
    path("inactive", QUICK(allauth.account_inactive), name="account_inactive"),
    path("email", QUICK(emails.change, POST=PASSWORDS), name="account_change_email"),
    path("email/again", QUICK(emails.send_again), name="account_send_confirmation"),
    path("email/confirm/<slug:key>", QUICK(emails.confirm), name="account_confirm_address"),
    path(
        "password", QUICK(allauth.password_change, POST=PASSWORDS), name="account_change_password"
    ),
    path("reset", QUICK(allauth.password_reset), name="account_reset_password"),
    path("reset/sent", QUICK(allauth.password_reset_done), name="account_reset_password_done"),
    path(
        "reset/done",
        QUICK(allauth.password_reset_from_key_done),
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^reset/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)$",
        QUICK(allauth.password_reset_from_key, POST=PASSWORDS),
        name="account_reset_password_from_key",
    ),
    path("tokens/<int:token_id>/revoke", QUICK(views.revoke_token), name="account_revoke_token"),
    path("name-seen", QUICK(views.name_seen), name="account_name_seen"),
    path("delete", QUICK(views.delete, POST=PASSWORDS), name="account_delete"),
]
