"""What follows for a player once a moderator has changed their name or nickname."""

from accounts.models import NameChange, User


def account_signing_in_as(typed: str) -> User | None:
    """Finds the account that has this name, or had it until a moderator changed it."""
    renamed = NameChange.objects.from_name(typed).values("player_id")
    return User.objects.named(typed).first() or User.objects.filter(pk__in=renamed).first()


def as_moderated(nickname: str, player_id: int) -> str:
    """Replaces a nickname that a moderator took from this guest. Their browser still offers it."""
    if not nickname:
        return ""
    changes = NameChange.objects.filter(player_id=player_id).order_by("pk")
    for before, after in changes.values_list("before", "after"):
        if before.casefold() == nickname.casefold():
            nickname = after
    return nickname
