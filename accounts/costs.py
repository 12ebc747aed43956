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
    name: str
    at_once: int  # from one address; the others wait
    usual_seconds: float  # of the processor, charged beforehand and put right afterwards
    most_credit: float  # how much of it an address may use before it has to take turns
    streams: bool = False  # the answer is made as it is read, so it keeps its place until then

    def __call__(self, view: View, **by_method: "Cost") -> View:
        """Marks a route's view: `QUICK(view)`, or `QUICK(view, POST=PASSWORDS)`."""
        vars(view)["costs"] = {"": self, **by_method}
        return view


REQUEST_SECONDS = 0.005

# Bounded work of a few milliseconds.
QUICK = Cost("quick requests", 32, REQUEST_SECONDS, 0.015)
# Bounded here, but waits for the solver.
SEARCHES = Cost("searches", 32, REQUEST_SECONDS, 0.01)
# Grows with a paste, a game, a contest or a player's history.
HEAVY = Cost("heavy requests", 1, REQUEST_SECONDS, 0.05)
DOWNLOADS = Cost("downloads", 1, REQUEST_SECONDS, 0.02, streams=True)
# Hashes a password, which takes a core for a third of a second.
PASSWORDS = Cost("passwords", 1, REQUEST_SECONDS, 1)
ADMIN = Cost("admin pages", 2, REQUEST_SECONDS, 0.2)
FILES = Cost("static files", 32, 0.001, 0.01, streams=True)
# Has a queue to itself, so that its answer is about the server and not about the asker.
HEALTH = Cost("health checks", 16, REQUEST_SECONDS, 0.005)

# Work that is not a request. `at_once` counts only for long games being read into memory.
CONNECTIONS = Cost("connections", 1, 0.0003, 0.003)
SOCKETS = Cost("sockets", 1, 0.0003, 0.003)
LONG_GAMES = Cost("long games", 1, 0.001, 0.002)


def cost_of(view: Callable[..., Any], app_name: str, method: str) -> Cost | None:
    """None if the route has not named one."""
    named: dict[str, Cost] = getattr(view, "costs", {"": ADMIN} if app_name == "admin" else {})
    return named.get(method) or named.get("")
