"""What a line above the moves says: which deal it is, and how many cells it is played with."""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from games.formats.lines import Line
from games.formats.solutions import is_move, is_move_or_its_number, move_words
from games.rules.deals import parse_deal_number
from games.rules.errors import BadInput

LONGEST_TITLE = 300

_FLAGS = re.IGNORECASE | re.ASCII
# Digits, plain or in threes. In "#5 125 moves" the second number is no part of the first.
_NUMBER = r"(-?(?:\d{1,3}(?:[,. '’_]\d{3}(?!\d| moves))+|\d{1,12}))(?![.,]?\w)"
_DEAL_WORDS = r"deal|game|seed|ms|freecell|solution(?: (?:to|for|of))?|freecell-board(?: -t)?"
_DEAL = re.compile(
    rf"(?:#|/deal/|\b(?:{_DEAL_WORDS})(?: no\.?| number)?)[ :#]{{0,3}}{_NUMBER}", _FLAGS
)
_LEADING_NUMBER = re.compile(rf"\W{{0,9}}?{_NUMBER}[:.]?(?![^\s,;|])", _FLAGS)
_COUNTS = ["no", "one", "two", "three", "four"]
_CELL_COUNT = re.compile(
    rf"\b([0-4]|{'|'.join(_COUNTS)}) (?:free ?)?cells?\b"
    r"|(?:--freecells-num[ =]|cells ?: ?)([0-4])\b",
    _FLAGS,
)
_MOVE_IN_WORDS = re.compile(
    r"\b(?:column|stack|cell|of (?:club|diamond|heart|spade)s)(?: \w)? (?:to|onto|on|home)\b",
    _FLAGS,
)
_LOOSELY_NAMED = re.compile(r"(?:solution|freecell)[ :]*[-\d]", _FLAGS)
# Letters in any script, perhaps with marks of punctuation, and no digits.
_PLAIN_WORD = re.compile(r"\W{0,9}[^\W\d_]\D+")
_COULD_BE_TEXT = re.compile(r"\d+[.):]?|[a-z]+")


class Title(NamedTuple):
    text: str = ""
    deal: int | None = None
    cells: int | None = None
    moves: list[str] = []  # noqa: RUF012 (never changed) The words after it, to be read as moves.


def is_comment(line: Line) -> bool:
    """It begins with `#`, and not with a deal's number."""
    text = line.text.lstrip()
    return text.startswith("#") and not text[1:].lstrip().removeprefix("-")[:1].isdigit()


def begins_with_a_deal(line: Line) -> bool:
    return bool(_DEAL.match(line.text.lstrip()[:LONGEST_TITLE]))


def title_in(line: Line, known_deal: int | None, *, has_layout: bool) -> Title:
    """The title that begins a line, if it has one, and the words that are left to be moves."""
    text = line.text.strip(" \t,;|")
    head = text[:LONGEST_TITLE]
    if _CELL_COUNT.fullmatch(head.lower().removeprefix("free").lstrip()):
        return Title(head, cells=_cells_in(head))
    named = _named_deal(head) or _leading_deal(head, known_deal, has_layout=has_layout)
    words = move_words(text[named.end() :] if named else text)
    moves = [] if is_comment(line) else _last_moves(words)
    if not is_comment(line):
        if _MOVE_IN_WORDS.search(head):
            cause = "Moves in words are not read. Write where from and where to, such as 83 or 3a."
            raise line.refusal("bad_solution", cause)
        if named and _holds_moves(move_words(head[: named.start()])):
            return Title(moves=move_words(text))
        if not _is_prose(words[: len(words) - len(moves)], follows_a_deal=bool(named)):
            return Title(moves=words)
    try:
        deal = parse_deal_number(named[1]) if named else None
    except BadInput as refusal:
        raise line.refusal(refusal.reason, refusal.message) from None
    shown = _without_last(head, moves) if moves else head
    return Title(shown, deal, _cells_in(head), moves)


def _cells_in(text: str) -> int | None:
    if not (found := _CELL_COUNT.search(text)):
        return None
    count = (found[1] or found[2]).lower()
    return int(count) if count.isdigit() else _COUNTS.index(count)


def _is_prose(words: list[str], *, follows_a_deal: bool) -> bool:
    """Whether these words are a title's, rather than moves with a mistake among them."""
    if not words:
        return follows_a_deal
    if sum(map(len, words)) > LONGEST_TITLE or _holds_moves(words):
        return False
    plain = [word for word in words if _PLAIN_WORD.fullmatch(word) and not is_move(word)]
    is_worded = any(len(word) > 2 or not word.isascii() for word in plain)
    return is_worded and (follows_a_deal or 2 * len(plain) > len(words))


def _named_deal(text: str) -> re.Match[str] | None:
    for named in _DEAL.finditer(text):
        # "Solution: 83" and "FreeCell 83 53" go on to their moves, and name no deal.
        is_loose = _LOOSELY_NAMED.match(named[0]) and is_move(named[1])
        following = move_words(text[named.end() :])[:1]
        if not (is_loose and (":" in named[0] or any(map(is_move, following)))):
            return named
    return None


def _leading_deal(text: str, known: int | None, *, has_layout: bool) -> re.Match[str] | None:
    """A bare number is a deal's only where it cannot be the first move, or that move's number."""
    if not (leading := _LEADING_NUMBER.match(text)):
        return None
    number, rest = leading[1], move_words(text[leading.end() :])
    is_followed_by_moves = any(map(is_move_or_its_number, rest[:1]))
    if len(number) <= 2 and is_followed_by_moves:
        return None
    if not has_layout or (number == str(known) and (rest or len(number) > 2)):
        return leading
    return None if is_move(number) or len(number) <= 2 or is_followed_by_moves else leading


def _last_moves(words: list[str]) -> list[str]:
    """The moves that end a line. One word after a title, such as a year, is left to the title."""
    moves = list(takewhile(is_move_or_its_number, reversed(words)))[::-1]
    before = words[: len(words) - len(moves)]
    is_introduced = not before or before[-1].endswith(":")
    return moves if is_introduced or _holds_moves(moves) else []


def _holds_moves(words: list[str]) -> bool:
    """Whether any of them is surely a move: one such as `6a`, or two in a row such as `83 53`."""
    if any(is_move_or_its_number(word) and not _COULD_BE_TEXT.fullmatch(word) for word in words):
        return True
    return any(len(a) == len(b) == 2 and is_move(a) and is_move(b) for a, b in pairwise(words))


def _without_last(text: str, moves: list[str]) -> str:
    """The line up to where its moves begin."""
    for start in re.finditer(r"(?<![^\s,;|])[^\s,;|]", text):
        rest = move_words(text[start.start() :])
        if rest[:-1] == moves[: len(rest) - 1] and len(rest) <= len(moves):
            return text[: start.start()].rstrip(" \t,;|")
    return text
