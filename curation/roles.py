"""The group that lets someone curate without being a superuser."""

from django.contrib.auth.models import Group, Permission
from django.db import transaction

from accounts.groups import CURATORS

_CURATING = (
    "view_collection",
    "add_collection",
    "change_collection",
    "delete_collection",
    "publish_collection",
    "view_rateddeal",
    "view_candidatesearch",
    "add_candidatesearch",
    "change_candidatesearch",
    "view_game",
    "view_storedevent",
    "view_storedpuzzle",
    "change_storedpuzzle",
)


@transaction.atomic
def create_groups() -> None:
    """Makes the Curators group. One that exists is left as its admins have made it."""
    curators, is_new = Group.objects.get_or_create(name=CURATORS)
    if is_new:
        curators.permissions.set(
            Permission.objects.filter(
                content_type__app_label__in=("curation", "games", "training"),
                codename__in=_CURATING,
            )
        )
