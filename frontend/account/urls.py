from allauth.account import views as allauth
from django.urls import path, re_path

from frontend.account import views

urlpatterns = [
    path("", views.overview, name="account"),
    path("sign-up", allauth.signup, name="account_signup"),
    path("sign-in", allauth.login, name="account_login"),
    path("sign-out", allauth.logout, name="account_logout"),
    path("inactive", allauth.account_inactive, name="account_inactive"),
    path("email", views.change_email, name="account_change_email"),
    path("password", allauth.password_change, name="account_change_password"),
    path("reset", allauth.password_reset, name="account_reset_password"),
    path("reset/sent", allauth.password_reset_done, name="account_reset_password_done"),
    path(
        "reset/done",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^reset/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)$",
        allauth.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
    path("tokens/<int:token_id>/revoke", views.revoke_token, name="account_revoke_token"),
    path("delete", views.delete, name="account_delete"),
]
