"""The kinds of work that a visitor can ask for. Every route names its kind.

Each address has a queue and a share of the process's time for each kind, so its own moves never
wait behind its own exports.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

View = TypeVar("View", bound=Callable[..., Any])


@dataclass(frozen=True, eq=False)
class Cost:
    """A kind of work, with how much of it one address may have."""

    name: str
    at_once: int  # how many one address may have under way; the others wait
    usual_seconds: float  # processor time that is charged beforehand, and corrected afterwards
    most_credit: float  # the processor time that an address may use before it has to take turns
    streams: bool = False  # the answer is made as it is read, so it keeps its place until then

    def __call__(self, view: View, **by_method: "Cost") -> View:
        """Marks a route's view: `QUICK(view)`, or `QUICK(view, POST=PASSWORDS)`."""
        vars(view)["costs"] = {"": self, **by_method}
        return view


REQUEST_SECONDS = 0.005

# A quick request takes a few milliseconds at most.
QUICK = Cost("quick requests", 32, REQUEST_SECONDS, 0.015)
# A search does little in this process, but waits for the solver.
SEARCHES = Cost("searches", 32, REQUEST_SECONDS, 0.01)
# Heavy work grows with a paste, a game, a contest or a player's history.
HEAVY = Cost("heavy requests", 1, REQUEST_SECONDS, 0.05)
DOWNLOADS = Cost("downloads", 1, REQUEST_SECONDS, 0.02, streams=True)
# Hashing a password takes a core for a third of a second.
PASSWORDS = Cost("passwords", 1, REQUEST_SECONDS, 1)
ADMIN = Cost("admin pages", 2, REQUEST_SECONDS, 0.2)
FILES = Cost("static files", 32, 0.001, 0.01, streams=True)
# Health checks have their own queue, so that the asker's other requests do not delay them.
HEALTH = Cost("health checks", 16, REQUEST_SECONDS, 0.005)

# These kinds are not requests. `at_once` counts only for long games being read into memory.
CONNECTIONS = Cost("connections", 1, 0.0003, 0.003)
SOCKETS = Cost("sockets", 1, 0.0003, 0.003)
LONG_GAMES = Cost("long games", 1, 0.001, 0.002)


def cost_of(view: Callable[..., Any], app_name: str, method: str) -> Cost | None:
    """Returns the cost that a route has named, or None if it has named none."""
    named: dict[str, Cost] = getattr(view, "costs", {"": ADMIN} if app_name == "admin" else {})
    return named.get(method) or named.get("")
