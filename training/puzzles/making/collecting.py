"""Collects puzzles from simulated players' lost games, at most one from each deal."""

import random
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from statistics import fmean

from more_itertools import unique_justseen

from games.rules.board import Board
from games.rules.deals import deal
from games.solver.search import Solver
from training.puzzles.making.cutting import finish, story_of
from training.puzzles.making.options import room, settled
from training.puzzles.making.players import HASTY_TASTES, TASTES, unfinished_game
from training.puzzles.making.themes import GENERAL_THEME, Story, themes_of
from training.puzzles.making.walking import Graph, Limits, Walker
from training.puzzles.puzzle import Puzzle

DEALS = range(2_000_000_000, 4_000_000_000)
STRICT = Limits(keys=90, searches=1500, steps=3000)
# A puzzle starts just before the move that lost the game, or up to this many moves earlier.
LEAD_UP = 2
LEAST_RISK = 0.3
# An empty column adds many reversible moves, which thin out the losing ones.
LEAST_RISK_WITH_A_COLUMN = 0.12
MOVES = range(2, 9)  # of the shortest way out
MOST_DECISIONS = 4
MOST_LUCK = 0.3
# A theme with less than the first share of the puzzles is rare. At the second, it takes no more.
RARE_SHARE, FULL_SHARE = 0.06, 0.2


def collect(solver: Solver, seed: int) -> Iterator[Puzzle]:
    """Yields unrated puzzles without end. A seed gives the same ones on every machine."""
    chance, themes = random.Random(seed), Counter[str]()
    while True:
        walker, total = Walker(solver.search, STRICT), themes.total()
        # Careful players almost never lose by sending a card home, so that theme needs hasty ones.
        is_hasty = themes["too-early-home"] < RARE_SHARE * total
        taste = chance.choice(HASTY_TASTES if is_hasty else TASTES)
        game = unfinished_game(deal(chance.choice(DEALS), cells=4), taste)
        for graph, story in _cuts(walker, game, is_hasty=is_hasty):
            theme = min(themes_of(story), key=themes.__getitem__)
            is_rare = themes[theme] < RARE_SHARE * total and theme != GENERAL_THEME
            if themes[theme] > FULL_SHARE * total or (_is_slight(story) and not is_rare):
                continue
            if puzzle := finish(solver, walker, graph, story, theme):
                themes[theme] += 1
                yield puzzle
                break


def _cuts(walker: Walker, game: list[Board], *, is_hasty: bool) -> list[tuple[Graph, Story]]:
    """The good puzzles that hold the move which lost the game, the best first.

    A hasty game counts only if a move home lost it, and then needs no other losing move.
    """

    def position(board: Board) -> Board:
        return settled(board).in_standard_order()

    def is_past_winning(board: Board) -> bool:
        return walker.verdict(position(board)) != "solved"

    if not game or not is_past_winning(game[-1]):
        return []
    fatal = bisect(game, False, key=is_past_winning)
    if is_hasty and game[fatal].foundations == game[fatal - 1].foundations:
        return []
    # The game spells out each safe card's move home, so several boards may settle to one start.
    starts = unique_justseen(map(settled, reversed(game[:fatal])))
    found = []
    for start in islice(starts, 1 + LEAD_UP):
        if is_past_winning(start):
            break
        least_risk = LEAST_RISK_WITH_A_COLUMN if () in start.columns else LEAST_RISK
        if not is_hasty and walker.risk(position(start)) < least_risk:
            continue
        graph = walker.walk(position(start), may_end_early=False)
        if not graph or position(game[fatal]) not in graph.lost:
            break
        story = story_of(walker, graph, start)
        if story and _is_good(graph, story):
            found.append((graph, story))
    return sorted(found, key=lambda cut: (not _ends_with_room(cut[1]), -len(cut[1].way_out)))


def _ends_with_room(story: Story) -> bool:
    return room(story.way_out[-1].board) > 0


def _is_slight(story: Story) -> bool:
    """A slight puzzle is over in two moves, with no free cell or column to show for them."""
    return len(story.way_out) == MOVES[0] and not _ends_with_room(story)


def _is_good(graph: Graph, story: Story) -> bool:
    decisions = sum(
        any(move.position in graph.lost for move in graph.undecided[board.in_standard_order()])
        for board, _ in story.moves()
    )
    return (
        len(story.way_out) in MOVES
        and decisions <= MOST_DECISIONS
        and _luck(graph, story.start.in_standard_order()) <= MOST_LUCK
    )


def _luck(graph: Graph, start: Board) -> float:
    """The chance that random moves solve the puzzle."""
    chances = dict.fromkeys([*graph.undecided, *graph.lost], 0.0) | dict.fromkeys(graph.ends, 1.0)
    for _ in range(20):
        for position, moves in reversed(graph.undecided.items()):
            chances[position] = fmean(chances[move.position] for move in moves)
    return chances[start]
