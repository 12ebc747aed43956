"""Unranked games made from a paste, from exported events, or from part of another game."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import UNSET

from games import hooks
from games.domain.commands import Command, MakeMove
from games.domain.difficulties import WITH_CELLS
from games.domain.events import Dealt, Origin, Policy, Record
from games.domain.evolve import fold
from games.domain.script import scripted
from games.errors import NotFound
from games.formats.understanding import Understanding
from games.models import GameSummary
from games.play.help_log import note_help
from games.play.starting import OpenedGame
from games.rules.board import Board
from games.rules.deals import deal
from games.rules.errors import BadInput
from games.rules.kinship import comes_from
from games.store.append import create_long_game
from games.store.read import read_records
from games.store.times import now_ms

# How far back a pasted position is looked for among the player's own games.
GAMES_REMEMBERED = 200
# A position matches a deal if this many of its cards still lie where they were dealt, on one
# another. With fewer it could match by chance, and spoil a clean win.
FEWEST_LINKS = 4

# Each command with its time in milliseconds from the deal.
Script = Sequence[tuple[int, Command]]


class Draft(NamedTuple):
    """An imported game before it is stored."""

    records: list[Record]
    layout: Board


def draft_of_paste(pasted: Understanding) -> Draft:
    script = _at_once([(move, pasted.reading.auto_play) for move in pasted.reading.moves])
    return draft_of_script(pasted.deal, pasted.layout, script)


def draft_of_script(number: int | None, layout: Board, script: Script) -> Draft:
    if layout.is_won:
        raise BadInput("bad_import", "Every card of that board is home already.")
    is_numbered = number and layout == deal(number, len(layout.cells))
    return _draft("import", number if is_numbered else None, layout, script)


def import_draft(player_id: int, draft: Draft) -> OpenedGame:
    opened = _store(player_id, draft)
    if draft.records[1:]:
        note_help(player_id, draft.layout)
    for source in _own_deals_behind(player_id, draft.layout):
        note_help(player_id, source)
    return opened


def branch(player_id: int, game_id: str, version: int, moves: int) -> OpenedGame:
    """Makes a practice game from the first moves of a game's line, as it was at `version`."""
    if not (records := read_records(game_id, limit=version)):
        raise NotFound
    state = fold(records)
    if moves > state.moves:
        raise BadInput("bad_request", f"That game has only {state.moves:,} moves.")
    script = _at_once([(step.text, False) for step in state.steps[:moves]])
    return _store(player_id, _draft("practice", state.deal, state.dealt.layout, script))


def _at_once(moves: Sequence[tuple[str, bool]]) -> Script:
    return [
        (0, MakeMove(id=f"script-{index}", move=move, auto=auto))
        for index, (move, auto) in enumerate(moves)
    ]


def _draft(origin: Origin, number: int | None, layout: Board, script: Script) -> Draft:
    now, lasted = now_ms(), max((at for at, _ in script), default=0)
    difficulty, policy = WITH_CELLS[len(layout.cells)], Policy(scored=False, origin=origin)
    dealt = Dealt(number, difficulty.key, layout, policy, made_at=now if lasted else UNSET)
    start = now - lasted
    return Draft(scripted(dealt, start, ((start + at, each) for at, each in script)), layout)


def _store(player_id: int, draft: Draft) -> OpenedGame:
    hooks.refuse_during_attempt(player_id, draft.layout)
    game, state = create_long_game(player_id, draft.records)
    return OpenedGame(game.id, state, is_new=True)


def _own_deals_behind(player_id: int, board: Board) -> list[Board]:
    """The player's recent deals that this position came from. Studying it is help with them."""
    games = GameSummary.objects.filter(owner=player_id).order_by("-started_at")
    numbers = set(games.values_list("deal", flat=True)[:GAMES_REMEMBERED])
    layouts = (deal(number, len(board.cells)) for number in numbers if number)
    return [each for each in layouts if each != board and comes_from(board, each, FEWEST_LINKS)]
