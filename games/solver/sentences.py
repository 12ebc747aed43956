"""Every sentence that Curio says, and the way to fill in its blanks.

The two tables are plain data, so they can be sent to a browser as JSON.
"""

from collections.abc import Iterable

from msgspec import Struct

from games.rules.cards import RANK_NAMES, card_name

# A key that ends in `_next` is for something that happens on the next move.
SENTENCES = {
    # These say which move to make.
    "send_home": "Send the {card} home.",
    "move_to_cell": "Move the {card} to a free cell.",
    "move_card_onto": "Move the {card} onto the {onto}.",
    "move_pair_onto": "Move the {card} and the card on it onto the {onto}.",
    "move_run_onto": "Move the {card} and the {count} cards on it onto the {onto}.",
    "move_card_to_empty": "Move the {card} to an empty column.",
    "move_pair_to_empty": "Move the {card} and the card on it to an empty column.",
    "move_run_to_empty": "Move the {card} and the {count} cards on it to an empty column.",
    # These say why.
    "low_card": "Aces and twos are never needed in the columns.",
    "safe_home": "That is safe: each {rank} that could go on it is home already.",
    "uncovers_for_home": "That uncovers the {card}, which goes home in {later} more moves.",
    "uncovers_for_home_next": "That uncovers the {card}, which goes home on the next move.",
    "digs_for_home": "That digs towards the {card}, which goes home in {later} more moves.",
    "empties_column": "That empties column {column}.",
    "helps_to_empty": "That helps to empty column {column} in {later} more moves.",
    "helps_to_empty_next": "That helps to empty column {column} on the next move.",
    "worth_of_empty_column": (
        "An empty column takes any card, and doubles the run that you can move."
    ),
    "uncovers_place": "That uncovers the {onto}, where the {card} can go in {later} more moves.",
    "uncovers_place_next": "That uncovers the {onto}, where the {card} can go on the next move.",
    "uncovers_place_for_cell": (
        "That uncovers the {onto}, where the {card} can go in {later} more moves and free its cell."
    ),
    "uncovers_place_for_cell_next": (
        "That uncovers the {onto}, where the {card} can go on the next move and free its cell."
    ),
    "makes_place": (
        "That makes a place on the {onto}, where the {card} can go in {later} more moves."
    ),
    "makes_place_next": (
        "That makes a place on the {onto}, where the {card} can go on the next move."
    ),
    "makes_place_for_cell": (
        "That makes a place on the {onto}, "
        "where the {card} can go in {later} more moves and free its cell."
    ),
    "makes_place_for_cell_next": (
        "That makes a place on the {onto}, "
        "where the {card} can go on the next move and free its cell."
    ),
    "clears_way": (
        "That clears the way for the {card}, which goes on the {onto} in {later} more moves."
    ),
    "clears_way_next": (
        "That clears the way for the {card}, which goes on the {onto} on the next move."
    ),
    "frees_cell": "That frees a cell, and with it room to move {count} cards at once.",
    "frees_cell_for_any_run": "That frees a cell, and with it room to move any run at once.",
    "frees_cell_for_column": "That frees a cell, at the cost of an empty column.",
    "changes_cell": "That changes nothing but the cell.",
    "builds_run": "That makes a run of {count} cards without using up a cell or a column.",
    "uncovers": "That uncovers the {card} and brings it into play.",
    # These judge the position.
    "blocked": "No card has anywhere to go.",
    "lost": "This position cannot be won: every way on from here has been tried.",
    "no_win_found": "No win found yet, but this looks the most promising.",
    "winnable_before_move": "The game could still be won before your last move.",
    "winnable_before_moves": "The game could still be won before your last {moves} moves.",
}

# Each blank is always written in the same form:
#   card    "JD" becomes "jack of diamonds"
#   rank    11 becomes "jack"
#   number  2 to 10 become words, and other numbers stay digits
#   plain   the value as it is
BLANK_FORMS = {
    "card": "card",
    "onto": "card",
    "rank": "rank",
    "count": "number",
    "later": "number",
    "column": "plain",
    "moves": "plain",
}


class Sentence(Struct, frozen=True):
    """A key of `SENTENCES`, with the cards and numbers for its blanks."""

    key: str
    blanks: dict[str, str | int]


def sentence(key: str, **blanks: str | int) -> Sentence:
    return Sentence(key, blanks)


def in_words(sentences: Iterable[Sentence]) -> str:
    return " ".join(
        SENTENCES[each.key].format_map(
            {name: _written(BLANK_FORMS[name], value) for name, value in each.blanks.items()}
        )
        for each in sentences
    )


def _written(form: str, value: str | int) -> str:
    if form == "card":
        return card_name(str(value))
    if form == "rank" or (form == "number" and 2 <= int(value) <= 10):
        return RANK_NAMES[int(value) - 1]
    return str(value)
