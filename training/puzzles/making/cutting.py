"""Cuts a puzzle from a position that can be won and is easy to lose."""

from collections.abc import Iterable

from games.domain.judging import Judgements, position_key
from games.rules.automatic import auto_play
from games.rules.board import Board
from games.rules.moves import apply, play
from games.solver.curio import Searching
from games.solver.outcomes import Budget
from training.puzzles.making.options import Option, options, room, settled
from training.puzzles.making.themes import Story, themes_of
from training.puzzles.making.walking import Graph, Limits, Walker
from training.puzzles.puzzle import Puzzle

LENIENT = Limits(keys=120, searches=400, steps=40_000)
REST_OF_THE_GAME = Budget(steps=500_000, shortening=5000)
# A puzzle has this rating until simulated players have tried it.
UNTRIED_RATING = 1500


def cut(solver: Searching, board: Board) -> Puzzle | None:
    """Cuts a puzzle leniently, for a position from a player's own game.

    Every judgement is proved, but one move may solve it, and it may end while some danger is left.
    Returns None if no move is proved to lose, or if the first moves cannot all be judged.
    """
    start, walker = settled(board), Walker(solver.solve, LENIENT)
    position = start.in_standard_order()
    if walker.verdict(position) != "solved":
        return None
    graph = walker.walk(position, may_end_early=True)
    story = graph and story_of(walker, graph, start)
    if not graph or not story:
        return None
    return finish(solver, walker, graph, story, themes_of(story)[0])


def story_of(walker: Walker, graph: Graph, start: Board) -> Story | None:
    """The losing first moves and the shortest way out, or None if no first move loses."""
    losing = [move.step for move in options(start) if move.position in graph.lost]
    seen = {start.in_standard_order(), *graph.lost}
    ways: list[list[Option]] = [[]]
    while losing and ways:
        longer = []
        for way in ways:
            for move in options(way[-1].board if way else start):
                if move.position not in seen:
                    seen.add(move.position)
                    longer.append([*way, move])
        if out := [way for way in longer if way[-1].position in graph.ends]:
            best = min(out, key=lambda way: (-room(way[-1].board), walker.risk(way[-1].position)))
            return Story(start, losing, best)
        ways = longer
    return None


def finish(
    solver: Searching, walker: Walker, graph: Graph, story: Story, theme: str
) -> Puzzle | None:
    """Replays a win from every end, and adds the rest of the game to the way out."""
    if not all(play(end, walker.winning_line(end)).is_won for end in graph.ends):
        raise AssertionError(f"A line from an end of {story.start} does not win")
    rest = solver.solve(story.way_out[-1].board, REST_OF_THE_GAME)
    if rest.verdict != "solved":
        return None
    opening = [
        each.text
        for board, step in story.moves()
        for each in (step, *auto_play(apply(board, step)))
    ]
    return Puzzle(
        id=f"{story.start.fingerprint() % (1 << 48):012x}",
        board=story.start,
        theme=theme,
        rating=UNTRIED_RATING,
        solution=opening + rest.moves,
        judgements=Judgements(_keys(graph.undecided), _keys(graph.lost)),
    )


def _keys(positions: Iterable[Board]) -> tuple[int, ...]:
    return tuple(sorted(map(position_key, positions)))
