"""Unranked games made from a paste, from exported events, or from part of another game."""

from games import hooks
from games.domain.evolve import fold
from games.errors import NotFound
from games.models import GameSummary
from games.play.drafts import Draft, at_once, draft_of
from games.play.help_log import note_help
from games.play.starting import OpenedGame
from games.rules.board import Board
from games.rules.deals import deal
from games.rules.errors import BadInput
from games.rules.kinship import comes_from
from games.store.append import create_long_game
from games.store.read import read_records

# How far back a pasted position is looked for among the player's own games.
GAMES_REMEMBERED = 200
# A position matches a deal if this many of its cards still lie where they were dealt, on one
# another. With fewer it could match by chance, and spoil a clean win.
FEWEST_LINKS = 4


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
    script = at_once([step.text for step in state.steps[:moves]], auto=False)
    return _store(player_id, draft_of("practice", state.deal, state.dealt.layout, script))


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
