"""Refusals that concern the caller or the server rather than the cards."""

from accounts.limits import Limit
from games.rules.errors import Refusal


class NotFound(Refusal):
    def __init__(self, what: str = "game") -> None:
        super().__init__("not_found", f"There is no such {what}.")


class Forbidden(Refusal):
    pass


class TooFast(Refusal):
    def __init__(self, limit: Limit) -> None:
        super().__init__("rate_limited", limit.message)


class Unavailable(Refusal):
    def __init__(self) -> None:
        super().__init__("unavailable", "The server cannot reach its database. Try again shortly.")


def within(limit: Limit, who: object) -> None:
    if not limit.allows(who):
        raise TooFast(limit)
