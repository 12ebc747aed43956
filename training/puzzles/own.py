"""A player's own puzzles, each cut from the position before the fatal move of a lost game."""

from collections.abc import Iterable
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from more_itertools import unique_everseen

from games import hooks, storage
from games.domain.evolve import fold
from games.errors import Forbidden
from games.models import Game
from games.play.help_log import note_help
from games.rules.board import Board
from games.rules.errors import Refusal
from games.solver.process import SolverProcess
from games.store.read import read_records
from games.store.threads import write_between_moves
from training.insights.latest import ask_for_studies
from training.models import StoredPuzzle
from training.puzzles.making.cutting import cut

MOST_OWN_PUZZLES = 50
# An own puzzle's id is that of its position, followed by its game's id, which is this long.
GAME_ID_LENGTH = 12


def cut_own_puzzle(solver: SolverProcess, game_id: str, board: Board) -> str:
    """Adds the position to its player's puzzles and returns its theme, or "" if it makes none."""
    if not (puzzle := solver.submit(cut, board).result()):
        return ""
    row = StoredPuzzle.of(puzzle, source_game_id=game_id)
    row.id = puzzle.id + game_id
    write_between_moves(partial(_add, row))
    return puzzle.theme


@transaction.atomic
def _add(row: StoredPuzzle) -> None:
    # The owner is read under a lock, since a guest may have signed in during the search.
    for game in Game.objects.select_for_update().filter(pk=row.source_game_id or ""):
        row.owner_id = game.owner_id
        if not _offered(game.owner_id).filter(id__startswith=row.id[:-GAME_ID_LENGTH]).exists():
            StoredPuzzle.objects.bulk_create([row], ignore_conflicts=True)
            storage.count_stored(game.owner_id, len(row.data))
            keep_latest(game.owner_id)


def keep_latest(player_id: int) -> None:
    """Removes a player's oldest puzzles, and any second puzzle of one position."""
    newest_first = _offered(player_id).order_by("-source_game__summary__started_at")
    ids = list(newest_first.values_list("pk", flat=True))
    kept = list(unique_everseen(ids, key=lambda pk: pk[:-GAME_ID_LENGTH]))[:MOST_OWN_PUZZLES]
    if surplus := set(ids).difference(kept):
        StoredPuzzle.objects.filter(pk__in=surplus, games=None).delete()
        # One that has been dealt stays, because its games need it.
        StoredPuzzle.objects.filter(pk__in=surplus).update(is_withdrawn=True)


def own_puzzles_on_offer(player_id: int) -> QuerySet[StoredPuzzle]:
    """The puzzles that the player has now. This also asks the worker to look for more."""
    waiting = sum(game.is_waiting for game in ask_for_studies(player_id))
    offered = _offered(player_id)
    if waiting and not offered.exists():
        raise Refusal("no_puzzle", "Your games are still being studied. Try again in a moment.")
    return offered


def first_allowed(player_id: int, puzzles: Iterable[StoredPuzzle]) -> StoredPuzzle | None:
    """Notes help with the first puzzle that may be dealt. Raises `Forbidden` if all are refused."""
    refusal = None
    for puzzle in puzzles:
        try:
            note_help_with_source(player_id, puzzle)
        except Forbidden as error:
            refusal = error
        else:
            return puzzle
    if refusal:
        raise refusal
    return None


def note_help_with_source(player_id: int, puzzle: StoredPuzzle) -> None:
    """Notes help with the deal that a puzzle was cut from, if any, or raises `Forbidden`."""
    if puzzle.source_game_id:
        dealt = fold(read_records(puzzle.source_game_id, limit=1)).dealt
        hooks.seals().refuse_if_sealed(dealt)
        note_help(player_id, dealt.layout)


def _offered(player_id: int) -> QuerySet[StoredPuzzle]:
    return StoredPuzzle.objects.filter(owner=player_id, is_withdrawn=False)
