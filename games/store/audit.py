"""The checks behind `verify` and `rebuild`, which compare the derived tables with the events.

They are safe while people play: whatever looks wrong is checked again under a lock.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, TypeAlias

from django.db import transaction
from django.db.models import QuerySet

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

# Works like `map`, and may use other processes.
Spread: TypeAlias = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
# The first and last primary keys of a batch.
Bounds: TypeAlias = tuple[Any, Any]

# These bound the memory used, and how long a repair keeps SQLite's writers waiting.
GAMES_A_BATCH = 200
PLAYERS_A_BATCH = 100


@dataclass
class Findings:
    games: int = 0
    players: int = 0
    broken: list[str] = field(default_factory=list)
    differing: list[str] = field(default_factory=list)


def audit(*, repair: bool, spread: Spread = map) -> Iterator[Findings]:
    """Yields the findings of each batch. With `repair`, it also rewrites the rows that differ.

    The first look at each batch only reads, and goes through `spread`. This process does the rest.
    """
    yield Findings(differing=audit_triggers(repair=repair))
    for count, suspects in spread(_suspect_games, _batches(Game.objects.all(), GAMES_A_BATCH)):
        findings = Findings(games=count)
        if suspects:
            _look_again(suspects, findings, repair=repair)
        yield findings
    # Players come after games, because the followers' tables are derived from the games' rows.
    for count, suspects in spread(_suspect_players, _batches(_accounts(), PLAYERS_A_BATCH)):
        findings = Findings(players=count)
        for follower, doubted in zip(followers(), suspects, strict=True):
            if doubted:
                _look_again_at_players(follower, doubted, findings, repair=repair)
        yield findings
    for follower in followers():
        yield Findings(differing=follower.audit_totals(repair=repair))


def _accounts() -> QuerySet[User]:
    return User.objects.filter(is_guest=False).only("pk")


def _batches(rows: QuerySet[Any], size: int) -> Iterator[Bounds]:
    rest = keys = rows.order_by("pk").values_list("pk", flat=True)
    while batch := list(rest[:size]):
        yield batch[0], batch[-1]
        rest = keys.filter(pk__gt=batch[-1])


def _suspect_games(bounds: Bounds) -> tuple[int, set[str]]:
    """Counts a batch of games, and finds those that look wrong."""
    games = list(Game.objects.filter(pk__range=bounds))
    folded, broken = _fold(games)
    return len(games), set(broken).union(*(each.wrong(folded) for each in projectors()))


def _suspect_players(bounds: Bounds) -> tuple[int, list[set[int]]]:
    """Counts a batch of players, and finds those who look wrong to each follower."""
    players = list(_accounts().filter(pk__range=bounds))
    return len(players), [follower.wrong(players) for follower in followers()]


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
