"""Accounts that are signed in on browsers: `signed_in COUNT`. Prints each one's headers."""

import json
import sys

from django.conf import settings
from django.core.management import call_command
from django.db import transaction
from django.middleware.csrf import CSRF_SECRET_LENGTH
from django.test import Client
from django.utils.crypto import get_random_string

from accounts.models import User
from accounts.sessions import name_cookies
from benchmarks.filling import bulk


def headers_of(player: User) -> dict[str, str]:
    browser, secret = Client(), get_random_string(CSRF_SECRET_LENGTH)
    browser.force_login(player)
    session = f"{settings.SESSION_COOKIE_NAME}={browser.session.session_key}"
    return {"Cookie": f"{session}; {settings.CSRF_COOKIE_NAME}={secret}", "X-CSRFToken": secret}


def main(count: int) -> None:
    call_command("setup")
    name_cookies()
    with transaction.atomic():
        players = User.objects.filter(pk__in=bulk.new_players("browser", count))
        print(json.dumps([headers_of(player) for player in players]))


if __name__ == "__main__":
    main(int(sys.argv[1]))
