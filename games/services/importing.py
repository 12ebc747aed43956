"""Unranked games made from a paste, from exported events, or from part of another game."""

from collections.abc import Sequence

from games.domain.commands import Command, MakeMove
from games.domain.difficulties import EASY, HARD
from games.domain.events import Dealt, Origin, Policy
from games.domain.script import scripted
from games.formats.understanding import Understanding
from games.models import GameSummary
from games.rules.board import Board
from games.rules.deals import deal
from games.rules.errors import BadInput
from games.rules.kinship import comes_from
from games.services.contests.secrecy import refuse_during_attempt
from games.services.help import note_help
from games.services.table import Seat
from games.store.append import create_long_game
from games.store.times import now_ms

# How far back a pasted position is looked for among the player's own games.
GAMES_REMEMBERED = 200
# A position with fewer would match one of so many deals by chance, and spoil a clean win.
FEWEST_LINKS = 4

# Each command with its time in milliseconds from the deal.
Script = Sequence[tuple[int, Command]]


def import_paste(player_id: int, pasted: Understanding) -> Seat:
    script = _at_once([(move, pasted.reading.auto_play) for move in pasted.reading.moves])
    return import_script(player_id, pasted.deal, pasted.layout, script)


def import_script(player_id: int, number: int | None, layout: Board, script: Script) -> Seat:
    if layout.is_won:
        raise BadInput("bad_import", "Every card of that board is home already.")
    is_numbered = number and layout == deal(number, len(layout.cells))
    seat = _start(player_id, "import", number if is_numbered else None, layout, script)
    if script:
        note_help(player_id, layout)
    for source in _own_deals_behind(player_id, layout):
        note_help(player_id, source)
    return seat


def branch(player_id: int, number: int | None, layout: Board, line: Sequence[str]) -> Seat:
    """A practice game that begins with moves from another's line."""
    return _start(player_id, "practice", number, layout, _at_once([(move, False) for move in line]))


def _at_once(moves: Sequence[tuple[str, bool]]) -> Script:
    return [
        (0, MakeMove(id=f"script-{index}", move=move, auto=auto))
        for index, (move, auto) in enumerate(moves)
    ]


def _start(
    player_id: int, origin: Origin, number: int | None, layout: Board, script: Script
) -> Seat:
    refuse_during_attempt(player_id, layout)
    difficulty = EASY if len(layout.cells) == EASY.cells else HARD
    dealt = Dealt(number, difficulty.key, layout, Policy(scored=False, origin=origin))
    start = now_ms() - max((at for at, _ in script), default=0)
    records = scripted(dealt, start, ((start + at, command) for at, command in script))
    game, state = create_long_game(player_id, records)
    return Seat(game.id, state, is_new=True)


def _own_deals_behind(player_id: int, board: Board) -> list[Board]:
    """Studying a copy of a position in a game is help with that game."""
    games = GameSummary.objects.filter(owner=player_id).order_by("-started_at")
    numbers = set(games.values_list("deal", flat=True)[:GAMES_REMEMBERED])
    layouts = (deal(number, len(board.cells)) for number in numbers if number)
    return [each for each in layouts if each != board and comes_from(board, each, FEWEST_LINKS)]
