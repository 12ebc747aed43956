"""A hint, and the progress of its search, as clients see them."""

from msgspec import Struct
from msgspec.structs import asdict

from games.help.hints import Search, Stage
from games.solver.advice import Advice


class Hint(Advice, frozen=True, kw_only=True, tag="hint"):
    """`head` and `version` say which position it is about.

    `rewind` is how many undos reach the last position known to be winnable.
    """

    id: str
    head: str | None
    version: int


class HintProgress(Struct, tag="hint_progress"):
    id: str
    stage: Stage
    progress: float


async def hint(search: Search) -> Hint:
    advice, state = await search.advice(), search.state
    return Hint(**asdict(advice), id=search.id, head=state.head, version=state.version)


def hint_progress(search: Search) -> HintProgress:
    return HintProgress(search.id, *search.progress())
