"""Moves as people and solvers write them."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from games.formats.lines import Line, words_of
from games.rules.board import CELLS, COLUMNS, HOME, Board
from games.rules.errors import BadInput, IllegalMove, shortened
from games.rules.moves import apply, resolve
from games.rules.notation import Move

MOST_MOVES = 10_000

# Some programs write `f` for the foundations.
_MOVE = re.compile(r"[1-8a-dh][1-8a-dhf](?:v[1-9a-f])?")
_MOVES = re.compile(f"(?:{_MOVE.pattern})+")
_DASH = re.compile(r"\b([1-8a-d]) ?(?:->|-|→|–) ?(?=[1-8a-dhf])")
_MOVE_NUMBER = re.compile(r"(\d{1,5})[.):](.*)", re.ASCII)
_IN_WORDS = re.compile(
    r"move (a|\d{1,2}) cards? from (stack|freecell) (\d) to "
    r"(?:(stack|freecell) (\d)|the foundations)\.?",
    re.ASCII,
)


class Written(NamedTuple):
    move: str
    line: int


def is_move(word: str) -> bool:
    """One move, or several with no spaces between. Letters alone may be a name, such as Chad."""
    word = word.lower()
    return bool(_MOVE.fullmatch(word) or (_MOVES.fullmatch(word) and not word.isalpha()))


def move_words(text: str) -> list[str]:
    return words_of(_DASH.sub(r"\1", text.lower()))


def is_move_or_its_number(word: str) -> bool:
    numbered = _MOVE_NUMBER.fullmatch(word)
    return (not numbered[2] or is_move(numbered[2])) if numbered else is_move(word)


class WrittenMoves:
    """The moves of a paste, as they are read. Every method may raise `BadInput`."""

    def __init__(self) -> None:
        # A solver counts its piles from 0, and its web page from 1. None is no pile at all.
        self._spellings: dict[int, list[Written] | None] = {0: [], 1: []}
        self._numbers: list[tuple[int, int, Line]] = []  # each with the count of moves before it
        self.count = 0

    def add(self, words: Sequence[str], line: Line) -> None:
        for word in words:
            if numbered := _MOVE_NUMBER.fullmatch(word):
                self._note_number(int(numbered[1]), line)
            if numbered and not numbered[2]:
                continue
            if not is_move(moves := numbered[2] if numbered else word):
                cause = f"“{shortened(word)}” is not a move, such as 3a or 13v2."
                raise line.refusal("bad_solution", cause)
            for move in _MOVE.findall(moves):
                self._keep(line, *[move[0] + move[1].replace("f", HOME) + move[2:]] * 2)

    def add_solvers(self, line: Line) -> None:
        text = " ".join(words_of(line.text.lower()))
        if text.startswith("move:"):
            self.add(move_words(text.removeprefix("move:")), line)
        elif match := _IN_WORDS.fullmatch(text):
            self._keep(line, *(_from_words(first, *match.groups()) for first in (0, 1)))
        else:
            raise line.refusal("bad_solution", "That is not a move as Freecell Solver words one.")

    def spellings(self) -> dict[int, list[Written]]:
        """By the number of the first pile. There are two only where they differ."""
        for number, before, line in self._numbers[-1:]:
            # A lone number is more likely a move with a stray mark after it.
            if before == self.count or (len(self._numbers) == 1 and number > 1):
                raise line.refusal("bad_solution", f"“{number}” is neither a move nor its number.")
        found = {first: moves for first, moves in self._spellings.items() if moves is not None}
        return {0: found[0]} if found.get(0) == found.get(1) else found

    def _keep(self, line: Line, *moves: str | None) -> None:
        self.count += 1
        if self.count > MOST_MOVES:
            raise BadInput("bad_solution", f"A solution may have at most {MOST_MOVES:,} moves.")
        for first, move in enumerate(moves):
            if move is None:
                self._spellings[first] = None
            elif (spelling := self._spellings[first]) is not None:
                spelling.append(Written(move, line.number))
        if all(spelling is None for spelling in self._spellings.values()):
            raise line.refusal("bad_solution", "There is no such stack or freecell.")

    def _note_number(self, number: int, line: Line) -> None:
        """Numbers count moves or lines. One out of turn means that something is missing."""
        for last, before, _ in self._numbers[-1:]:
            since = self.count - before
            if not since or number not in (last + 1, last + since):
                cause = f"Move number {number} cannot follow number {last}. Is a move missing?"
                raise line.refusal("bad_solution", cause)
        self._numbers.append((number, self.count, line))


def _from_words(
    first: int, count: str, kind: str, index: str, to_kind: str | None, to_index: str
) -> str | None:
    def pile(kind: str, index: str) -> str:
        return dict(enumerate(COLUMNS if kind == "stack" else CELLS, first))[int(index)]

    try:
        move = pile(kind, index) + (pile(to_kind, to_index) if to_kind else HOME)
    except KeyError:
        return None
    cards = 1 if count == "a" else int(count)
    return f"{move}v{cards:x}" if 1 <= cards <= 13 else None


def moves_between(boards: Sequence[tuple[Board, Line]]) -> list[Written]:
    """The move from each of a solver's boards to the next."""
    return [
        Written(_between(board, following, line), line.number)
        for (board, _), (following, line) in pairwise(boards)
    ]


def _between(board: Board, following: Board, line: Line) -> str:
    piles = COLUMNS + CELLS[: len(board.cells)]
    growth = {pile: len(following.pile(pile)) - len(board.pile(pile)) for pile in piles}
    source = min(piles, key=growth.__getitem__)
    target = next((pile for pile in piles if growth[pile] > 0), HOME)
    try:
        step = resolve(board, Move(source, target, -growth[source]))
        if apply(board, step) == following:
            return f"{source}{target}v{step.count:x}"
    except IllegalMove:
        pass
    raise line.refusal("bad_solution", "No one move leads to this board from the one before.")
