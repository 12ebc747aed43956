from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.http import HttpRequest


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts.deletion import player_deleted

        user_logged_in.connect(bring_guest_along)
        player_deleted.connect(purge_games)


def bring_guest_along(request: HttpRequest, user: Any, **_: Any) -> None:
    # Models cannot be imported while the apps are still loading.
    from accounts.guests import forget_guest, guest_in
    from games.jobs.chores import merge_guest

    if guest := guest_in(request.session):
        merge_guest(guest.pk, user)
    forget_guest(request.session)


def purge_games(player_id: int, **_: Any) -> None:
    from games.jobs.chores import purge

    purge(player_id)
