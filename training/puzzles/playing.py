"""Finds a player's open puzzle, or deals them another."""

import random
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Subquery

from accounts.fair_use import limits
from games import storage
from games.domain.commands import Abandon
from games.domain.decide import puzzle_opening
from games.domain.events import Record
from games.domain.judging import PuzzleTerms
from games.errors import Forbidden, NotFound, within
from games.play.from_threads import command_game, current_game, server_command_id
from games.play.starting import OpenedGame, set_aside
from games.rules.board import Board
from games.rules.errors import Refusal
from games.rules.kinship import comes_from
from games.store.append import create_game
from games.store.locks import lock_anyone
from games.store.threads import write_between_moves
from games.store.times import now_ms
from training.models import PuzzleGame, StoredPuzzle
from training.puzzles.choosing import rating_wanted
from training.puzzles.own import first_allowed, note_help_with_source, own_puzzles_on_offer
from training.puzzles.skills import estimate_of, open_rated_try

# Of a player's latest unrated tries, so many may still be open. Dealing another ends them.
UNRATED_LOOKED_AT = 3

_chance = random.SystemRandom()


def next_puzzle(player_id: int, theme: str | None = None, *, own: bool = False) -> OpenedGame:
    """The player's open puzzle, or else a new one. A rated one that was seen cannot be skipped."""
    shipped = StoredPuzzle.objects.filter(owner=None, is_withdrawn=False)
    offered = own_puzzles_on_offer(player_id) if own else shipped
    offered = offered.filter(theme=theme) if theme else offered

    def choose() -> str | tuple[StoredPuzzle, bool]:
        if not own and (waiting := open_rated_try(player_id)):
            return waiting[0]
        if not own and (fresh := _nearest_unseen(offered, player_id)):
            return fresh, True
        for game_id, puzzle_id in _open_unrated_tries(player_id):
            with suppress(Forbidden):
                if first_allowed(player_id, offered.filter(pk=puzzle_id)):
                    return game_id
        return _longest_unseen(offered, player_id, own=own), False

    return _open(player_id, choose)


def retry(player_id: int, puzzle_id: str) -> OpenedGame:
    """Another try, unrated, at a puzzle that the player has been dealt. An open one comes first."""
    tried = PuzzleGame.objects.filter(player=player_id, puzzle=puzzle_id)

    def choose() -> str | tuple[StoredPuzzle, bool]:
        if not (latest := tried.select_related("puzzle", "game__summary").order_by("pk").last()):
            raise NotFound("puzzle that you have tried")
        note_help_with_source(player_id, latest.puzzle)
        is_open = latest.game and not latest.game.summary.outcome
        return latest.game_id if is_open and latest.game_id else (latest.puzzle, False)

    return _open(player_id, choose)


def refuse_during_puzzle(player_id: int, board: Board) -> None:
    """Refuses help with any position of the player's open rated puzzle, even in another game."""
    if not (waiting := open_rated_try(player_id)):
        return
    if comes_from(board, StoredPuzzle.objects.get(pk=waiting[1]).puzzle.board):
        raise Forbidden("no_assistance", "This is your rated puzzle. Finish that first.")


def _open(player_id: int, choose: Callable[[], str | tuple[StoredPuzzle, bool]]) -> OpenedGame:
    """`choose` gives an open game's id, or a puzzle to deal and whether it is rated."""
    within(limits.GAMES, player_id)
    set_aside(player_id)
    while True:
        last_dealt = _last_dealt(player_id)
        if isinstance(chosen := choose(), str):
            return OpenedGame(chosen, current_game(chosen).state, is_new=False)
        storage.require_room(player_id)
        left = _open_unrated_tries(player_id)
        if opened := write_between_moves(partial(_deal, player_id, *chosen, after=last_dealt)):
            storage.count_stored(player_id, storage.GAME + storage.PUZZLE)
            for game_id, _ in left:
                _give_up(game_id, player_id)
            return opened


@transaction.atomic
def _deal(
    player_id: int, stored: StoredPuzzle, is_rated: bool, *, after: list[int | None]
) -> OpenedGame | None:
    """Returns None if another request has dealt the player a puzzle since this one was chosen."""
    lock_anyone([player_id])
    if _last_dealt(player_id) != after:
        return None
    puzzle, skill = stored.puzzle, estimate_of(player_id) if is_rated else None
    terms = PuzzleTerms(stored.pk, stored.estimate, skill, puzzle.judgements)
    game, state = create_game(player_id, [Record(1, now_ms(), puzzle_opening(puzzle.board, terms))])
    PuzzleGame.objects.create(game=game, player_id=player_id, puzzle=stored, counts=is_rated)
    return OpenedGame(game.id, state, is_new=True)


def _last_dealt(player_id: int) -> list[int | None]:
    """The ids of the player's latest unrated and latest rated tries."""
    theirs = PuzzleGame.objects.filter(player=player_id).order_by("pk").values_list("pk", flat=True)
    return [theirs.filter(counts__in=[counts]).last() for counts in (False, True)]


def _nearest_unseen(offered: QuerySet[StoredPuzzle], player_id: int) -> StoredPuzzle | None:
    wanted = rating_wanted(estimate_of(player_id).value, _chance)
    seen = PuzzleGame.objects.filter(player=player_id, puzzle=OuterRef("pk"))
    unseen = offered.filter(~Exists(seen)).order_by("rating")
    around = unseen.filter(rating__lt=wanted).last(), unseen.filter(rating__gte=wanted).first()
    return min(filter(None, around), key=lambda each: abs(each.rating - wanted), default=None)


def _longest_unseen(offered: QuerySet[StoredPuzzle], player_id: int, *, own: bool) -> StoredPuzzle:
    """One that the player has never been dealt, or else the one that they had longest ago."""
    games = PuzzleGame.objects.filter(player=player_id, puzzle=OuterRef("pk")).order_by("-pk")
    last_game = Subquery(games.values("pk")[:1])
    in_turn = offered.order_by(last_game.asc(nulls_first=True), "pk")
    if not (found := first_allowed(player_id, in_turn if own else in_turn[:1])):
        yours = "None of your lost games has made such a puzzle yet."
        raise Refusal("no_puzzle", yours if own else "There is no such puzzle on this server.")
    return found


def _open_unrated_tries(player_id: int) -> list[tuple[str, str]]:
    """The game and the puzzle of each open unrated try."""
    theirs = PuzzleGame.objects.filter(player=player_id, counts__in=[False]).order_by("-pk")
    rows = theirs.values_list("game", "puzzle", "game__summary__outcome")[:UNRATED_LOOKED_AT]
    return [(game, puzzle) for game, puzzle, outcome in rows if outcome == ""]


def _give_up(game_id: str, player_id: int) -> None:
    with suppress(Refusal):  # its player has moved or ended it meanwhile
        head = current_game(game_id).state.head
        command_game(game_id, player_id, Abandon(id=server_command_id(), after=head))
