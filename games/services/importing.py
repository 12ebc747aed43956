"""Unranked games made from a paste, from exported events, or from part of another game."""

from collections.abc import Sequence

from games.domain.commands import Command, MakeMove
from games.domain.difficulties import EASY, HARD
from games.domain.events import Dealt, Origin, Policy
from games.domain.script import scripted
from games.models import GameSummary
from games.rules.board import CELLS, Board
from games.rules.deals import deal
from games.rules.errors import BadInput
from games.rules.kinship import comes_from
from games.rules.paste import cells_named_in, read_paste
from games.rules.readings import best_reading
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


def import_paste(
    player_id: int, number: int | None, texts: Sequence[str], cells: int | None
) -> tuple[Seat, str | None]:
    """The game, and how its solution was read. Any of `texts` may hold any part of it."""
    named = (count for text in texts if (count := cells_named_in(text)) is not None)
    cells = next(named, len(CELLS)) if cells is None else cells
    pastes = [read_paste(text, cells) for text in texts]
    numbers = {each for each in (number, *(paste.deal for paste in pastes)) if each}
    boards = {paste.board for paste in pastes if paste.board}
    if len(numbers) > 1:
        named_deals = " and ".join(map(str, sorted(numbers)))
        raise BadInput("bad_import", f"That names more than one deal: {named_deals}.")
    # A title's number may only say where a pasted position came from, but the field insists.
    if len(boards | {deal(number, cells)} if number else boards) > 1:
        raise BadInput("bad_import", "That gives two different boards. Give a deal or a board.")
    if not (boards or numbers):
        raise BadInput("bad_import", "Give a deal number, or a board with one column a line.")
    number = min(numbers, default=None)
    layout = boards.pop() if boards else deal(min(numbers), cells)
    reading = best_reading(layout, [move for paste in pastes for move in paste.moves])
    script = _at_once([(move, reading.auto_play) for move in reading.moves])
    return import_script(player_id, number, layout, script), reading.description if script else None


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
