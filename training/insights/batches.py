"""Groups a player's losses into batches, which insights count whole or not at all.

A total that grew by one loss at a time would give away each game's verdict, and that is help.
"""

from collections import defaultdict
from collections.abc import Sequence

from more_itertools import unique_everseen

from training.insights.latest import LatestGame

LOSSES_A_BATCH = 5


def unbatched(games: Sequence[LatestGame]) -> list[LatestGame]:
    """The losses that wait for a batch. Each deal counts once, so it cannot be probed."""
    counted = {game.layout for game in games if game.batch}
    losses = (game for game in games if game.is_lost and game.layout not in counted)
    return list(unique_everseen(losses, key=lambda game: game.layout))


def whole_batches(games: Sequence[LatestGame]) -> list[list[LatestGame]]:
    """The batches that lie wholly among these games, oldest first."""
    batches = defaultdict(list)
    for game in games:
        if game.batch:
            batches[game.batch].append(game)
    return [batch for batch in batches.values() if len(batch) == LOSSES_A_BATCH]
