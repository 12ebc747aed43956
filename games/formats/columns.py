"""Works out whether lines of cards are a board's columns, or its rows as on screen."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

from games.formats.lines import CARD, SEPARATORS, Line, is_cards, is_placeholder, words_of
from games.rules.board import COLUMNS, Column, top_run
from games.rules.cards import DECK, STACKS_ON, Card
from games.rules.deals import DEALT_LENGTHS, as_dealt, number_of
from games.rules.errors import shortened

Columns: TypeAlias = tuple[Column, ...]
Row: TypeAlias = dict[int, Card]  # by column

PICTURE_PITCH = 4  # characters a card, in a solver's picture
# One reading must have so many more cards in sequence than the other to be believed.
CLEARLY_MORE_IN_SEQUENCE = 4

_FIELD_BREAK = re.compile(f"[{SEPARATORS}]")


def card_in(word: str, line: Line) -> Card:
    if not CARD.fullmatch(word := word.strip("'")):
        cause = f"“{shortened(word)}” is not a card. Write them as AS, 7H or TD."
        raise line.refusal("bad_board", cause)
    return _spelled(word)


def cards_in(line: Line) -> Column:
    label, colon, _ = line.text.partition(":")
    if colon and words_of(label) and not CARD.search(label):
        cause = f"Leave out the label “{shortened(label.strip())}”, and give the cards alone."
        raise line.refusal("bad_board", cause)
    for word in words_of(line.text.replace(":", " ", 1)):
        if not (is_cards(word) or is_placeholder(word)):
            card_in(word, line)
    return tuple(map(_spelled, CARD.findall(line.text)))


def pictured_columns(lines: Sequence[Line], piles: Sequence[Column]) -> Columns:
    rows = [
        {
            (found.end() - 1) // PICTURE_PITCH: _spelled(found[0])
            for found in CARD.finditer(each.text)
        }
        for each in lines
    ]
    is_whole = [len(row) for row in rows] == [len(pile) for pile in piles]
    if is_whole and (columns := _stacked(rows)):
        return columns
    raise lines[0].refusal("bad_board", "These rows do not line up as 8 columns.")


def columns_of(lines: Sequence[Line], piles: Sequence[Column]) -> Columns:
    """`piles` has the cards of each line. Raises `BadInput` if the cards cannot decide."""
    is_marked = any(line.text.strip(f" {SEPARATORS}")[0] == ":" for line in lines) or () in piles
    if len(piles) == 1 and len(piles[0]) == len(DECK) and not is_marked:
        return _from_one_line(lines[0], piles[0])
    listed = _listed(lines, piles)
    rows = [] if is_marked else _rows(lines, piles)
    stacked = _stacked(rows) if rows else None
    has_gaps = any(max(row) >= len(row) for row in rows)
    if stacked and _could_arise(stacked):
        if not (listed and _could_arise(listed)) or (has_gaps and len(rows) > 1):
            return stacked
        return _with_more_in_sequence(lines[0], listed, stacked)
    if listed:
        return listed
    cause = f"There are {len(piles)} lines of cards, which are neither 8 columns nor rows of them."
    raise lines[0].refusal("bad_board", cause)


def _spelled(card: str) -> Card:
    return card.upper().replace("10", "T")


def _listed(lines: Sequence[Line], piles: Sequence[Column]) -> Columns | None:
    """One column a line. Blank lines are empty columns only where that makes exactly eight."""
    if len(piles) > len(COLUMNS):
        return None
    places = [line.number - lines[0].number for line in lines]
    by_place = dict(zip(places if places[-1:] == [7] else range(len(piles)), piles, strict=True))
    return tuple(by_place.get(place, ()) for place in range(len(COLUMNS)))


def _rows(lines: Sequence[Line], piles: Sequence[Column]) -> list[Row]:
    texts = [line.text for line in lines]
    places = _by_fields(texts) or _by_spacing(texts)
    # A margin that would push a card off the board is no empty column.
    margin = min(min(row) for row in places) if max(map(max, places)) >= len(COLUMNS) else 0
    return [
        {place - margin: card for place, card in zip(row, pile, strict=True)}
        for row, pile in zip(places, piles, strict=True)
    ]


def _by_fields(texts: list[str]) -> list[list[int]] | None:
    """Each card's place in its line, if the lines are a spreadsheet's, with one card a cell."""
    counts = [[len(CARD.findall(field)) for field in _FIELD_BREAK.split(text)] for text in texts]
    if max(map(max, counts)) > 1 or max(map(len, counts)) == 1:
        return None
    return [[place for place, count in enumerate(row) if count] for row in counts]


def _by_spacing(texts: list[str]) -> list[list[int]]:
    """Each card's place in its line. A gap is a space as wide as a card and its usual margin."""
    found = [list(CARD.finditer(text)) for text in texts]
    pairs = [pair for row in found for pair in pairwise(row)]
    # Only between cards of two characters, since a 10 may take up its own margin.
    spaces = (b.start() - a.end() for a, b in pairs if len(a[0]) == len(b[0]) == 2)
    usual = min(spaces, default=1)
    places = []
    for row in found:
        place, end, in_row = -1, -usual, []
        for card in row:
            place += 1 + max(0, round((card.start() - end - usual) / (2 + usual)))
            end = card.end()
            in_row.append(place)
        places.append(in_row)
    return places


def _stacked(rows: Sequence[Row]) -> Columns | None:
    """None unless every card lies within the board, and under another or at the top."""
    above = set(range(len(COLUMNS)))
    for row in rows:
        if not row.keys() <= above:
            return None
        above = set(row)
    return tuple(tuple(row[at] for row in rows if at in row) for at in range(len(COLUMNS)))


def _could_arise(columns: Columns) -> bool:
    """Whether a game could reach it: beyond the cards dealt, a column holds only a run."""
    return all(len(cards) - top_run(cards) < max(DEALT_LENGTHS) for cards in columns)


def _with_more_in_sequence(first: Line, *readings: Columns) -> Columns:
    def in_sequence(columns: Columns) -> int:
        return sum(under in STACKS_ON[card] for cards in columns for under, card in pairwise(cards))

    fewer, more = sorted(readings, key=in_sequence)
    if fewer == more or in_sequence(more) - in_sequence(fewer) >= CLEARLY_MORE_IN_SEQUENCE:
        return more
    cause = "These lines could be columns or rows. Give one column a line, and begin each with “:”."
    raise first.refusal("bad_board", cause)


def _from_one_line(line: Line, cards: Column) -> Columns:
    """The deck is in the order of dealing, or column after column: whichever is a known deal."""
    rest = iter(cards)
    by_columns = tuple(tuple(next(rest) for _ in range(length)) for length in DEALT_LENGTHS)
    for columns in as_dealt(cards), by_columns:
        if number_of(columns):
            return columns
    cause = "52 cards on one line could run across the board or down it. Give one column a line."
    raise line.refusal("bad_board", cause)
