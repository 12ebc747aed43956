"""The checks behind `verify` and `rebuild`, which compare the derived tables with the events.

They are safe while people play: whatever looks wrong is checked again under a lock.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import TypeVar

from django.db import transaction
from django.db.models import Model, QuerySet

from accounts.models import User
from games.domain.evolve import BrokenStream, fold
from games.domain.state import State
from games.models import Chore, Game
from games.rules.cards import DECK
from games.store import codec
from games.store.following import Follower, followers
from games.store.locks import lock_games, lock_players
from games.store.pieces import with_rests
from games.store.projection import Folded, projectors
from games.store.read import read_rows
from games.store.triggers import audit_triggers

M = TypeVar("M", bound=Model)

# These bound the memory used, and how long a repair keeps SQLite's writers waiting.
GAMES_A_BATCH = 200
PLAYERS_A_BATCH = 100


@dataclass
class Findings:
    games: int = 0
    players: int = 0
    broken: list[str] = field(default_factory=list)
    differing: list[str] = field(default_factory=list)


def audit(*, repair: bool) -> Iterator[Findings]:
    """Yields the findings of each batch. With `repair`, it also rewrites the rows that differ."""
    yield Findings(differing=audit_triggers(repair=repair))
    for games in _batches(Game.objects.all(), GAMES_A_BATCH):
        findings = Findings(games=len(games))
        folded, broken = _fold(games)
        suspects = set(broken).union(*(projector.wrong(folded) for projector in projectors()))
        if suspects:
            _look_again(suspects, findings, repair=repair)
        yield findings
    # Players come after games, because the followers' tables are derived from the games' rows.
    for players in _batches(User.objects.filter(is_guest=False).only("pk"), PLAYERS_A_BATCH):
        findings = Findings(players=len(players))
        for follower in followers():
            if doubted := follower.wrong(players):
                _look_again_at_players(follower, doubted, findings, repair=repair)
        yield findings
    for follower in followers():
        yield Findings(differing=follower.audit_totals(repair=repair))


def _batches(rows: QuerySet[M], size: int) -> Iterator[list[M]]:
    rest = rows = rows.order_by("pk")
    while batch := list(rest[:size]):
        yield batch
        rest = rows.filter(pk__gt=batch[-1].pk)


def _look_again_at_players(
    follower: Follower, player_ids: set[int], findings: Findings, *, repair: bool
) -> None:
    """Checks players again under their lock, since a follower may have written meanwhile."""
    with transaction.atomic():
        players = lock_players(player_ids)
        # A player with a chore is already being corrected.
        busy = set(chain.from_iterable(Chore.objects.values_list("player", "heir")))
        wrong = sorted(follower.wrong([each for each in players if each.pk not in busy]))
    table = follower.model._meta.db_table
    findings.differing += [f"Player {player_id} differs in {table}." for player_id in wrong]
    if repair:
        with_rests(follower.mending(wrong))


@transaction.atomic
def _look_again(game_ids: set[str], findings: Findings, *, repair: bool) -> None:
    """Checks games again under their lock, since one may have ended or gone between two reads."""
    folded, broken = _fold(lock_games(game_ids))
    findings.broken += [f"Game {game_id} is broken: {why}." for game_id, why in broken.items()]
    for projector in projectors():
        wrong = projector.wrong(folded)
        table = projector.model._meta.db_table
        findings.differing += [f"Game {game_id} differs in {table}." for game_id in sorted(wrong)]
        if repair:
            projector.rewrite([(game, state) for game, state in folded if game.id in wrong])


def _fold(games: Sequence[Game]) -> tuple[Folded, dict[str, str]]:
    streams = read_rows([game.id for game in games])
    folded, broken = [], {}
    for game in games:
        try:
            folded.append((game, _checked_fold(streams.get(game.id, []))))
        except BrokenStream as error:
            broken[game.id] = str(error)
    return folded, broken


def _checked_fold(rows: list[codec.Row]) -> State:
    try:
        state = fold(map(codec.decode, rows))
    except LookupError as error:
        raise BrokenStream("a move takes a card that is not there") from error
    board = state.board
    if sorted(board.all_cards()) != sorted(DECK):
        raise BrokenStream("it does not end with 52 distinct cards")
    terms = state.dealt.policy.puzzle
    is_won = board.is_won or bool(terms and terms.judgements.result_at(board) == "solved")
    if is_won != (state.outcome == "won"):
        raise BrokenStream("its board and its outcome disagree")
    return state
