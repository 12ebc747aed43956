"""Refusals that concern the caller or the server rather than the cards."""

from accounts.fair_use.limits import Limit, Quota
from games.rules.errors import Refusal


class NotFound(Refusal):
    def __init__(self, what: str = "game") -> None:
        super().__init__("not_found", f"There is no such {what}.")


class Forbidden(Refusal):
    pass


class TooFast(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__("rate_limited", message)


class Unavailable(Refusal):
    pass


def within(limit: Limit, who: object) -> None:
    """Counts one use against the limit. Raises `TooFast` if it is used up."""
    if not limit.allows(who):
        raise TooFast(limit.message)


def take(quota: Quota, who: object) -> None:
    """Takes one place of the quota, to be given back. Raises `TooFast` if it is full."""
    if not quota.take(who):
        raise TooFast(quota.message)
