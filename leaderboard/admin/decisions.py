"""Helpers that the admin's pages for rulings and bans share."""

from typing import cast

from django.http import HttpRequest

from accounts.models import User
from leaderboard.models import Decision


def moderator_of(request: HttpRequest) -> User:
    return cast(User, request.user)


def who_and_when(decision: Decision) -> str:
    return f"{decision.by or 'a deleted account'}, {decision.at:%Y-%m-%d %H:%M} UTC"
