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
    # These name the plan.
    "no_change": "That changes nothing but the place.",
    "finish": "From here every card can go home in turn.",
    "ace_home": "An ace is never needed in the columns.",
    "two_home": "A two could only hold an ace, so it is safe.",
    "safe_home": "It is safe, as both {colour} {ranks} are home.",
    "frees_for_home": "That frees the {card} to go home.",
    "uncovers_for_home": "That uncovers the {card}, which goes home in {later} more moves.",
    "digs_under_one": "The plan is to dig out the {card} for home, with one card still to clear.",
    "digs_under": "The plan is to dig out the {card} for home, with {count} cards still to clear.",
    "more_follow": "Then {count} more cards go home.",
    "opens_foundation": "That lets the {card} follow it home in {later} more moves.",
    "opens_foundation_next": "That lets the {card} follow it home next.",
    "empties_column": "That empties column {column}, which can then take any card.",
    "empties_column_for": (
        "That empties column {column} for the {card}, which goes there in {later} more moves."
    ),
    "empties_column_for_next": (
        "That empties column {column} for the {card}, which goes there next."
    ),
    "plan_to_empty": "The plan is to empty column {column}, in {later} more moves.",
    "plan_to_empty_next": "The plan is to empty column {column} with the next move.",
    "home_on_the_way": "The {card} goes home on the way.",
    "makes_place": "The {onto} can then take the {card}, in {later} more moves.",
    "makes_place_next": "The {onto} can take the {card} next.",
    "uncovers_place": "That uncovers the {onto}, where the {card} goes in {later} more moves.",
    "uncovers_place_next": "That uncovers the {onto}, where the {card} goes next.",
    "digs_for_place": (
        "The plan is to reach the {onto}, a place for the {card} in {later} more moves."
    ),
    "clears_way": "That clears the way for the {card} to go on the {onto} in {later} more moves.",
    "clears_way_next": "That clears the way for the {card} to go on the {onto} next.",
    "then_frees_cell": "That will free a cell.",
    "then_empties": "That will empty column {column}.",
    "then_frees": "That will free the {card} to go home.",
    "room_for_run": (
        "That frees a cell, which you need to move the {card} as a "
        "run of {count} in {later} more moves."
    ),
    "room_for_run_next": (
        "That frees a cell, which you need to move the {card} as a run of {count} next."
    ),
    "frees_cell_for": "That frees a cell, which the {card} needs in {later} more moves.",
    "frees_cell_for_next": "That frees a cell, which the {card} needs next.",
    "frees_cell": "That wins back a cell, so you have {count} free.",
    "unloads_cell": "In a column it can be built on, as it cannot in a cell.",
    "builds_run": "That makes a run of {count}, and uncovers the {card}.",
    "uncovers": "That uncovers the {card}.",
    # These give the cost.
    "costs_cell": "It costs a cell, leaving {count} free.",
    "costs_cell_for": "It costs a cell for {later} moves, leaving {count} free.",
    "costs_cell_for_next": "It costs a cell for just one move, leaving {count} free.",
    "costs_last_cell": "It costs your last free cell.",
    "costs_last_cell_for": (
        "It costs your last free cell, but the card is out again in {later} moves."
    ),
    "costs_last_cell_for_next": "It costs your last free cell, but only for one move.",
    "costs_column": "It costs an empty column, leaving {count}.",
    "costs_column_last": "It costs your only empty column.",
    "trades_column": "It frees a cell but costs an empty column, leaving {count}.",
    "trades_column_last": "It frees a cell but costs your only empty column.",
    "costs_place": "The price is that the {card} has no card left to go on.",
    "costs_nothing": "It costs no cell or column.",
    "just_fits": "It costs no cell or column, and just fits the run limit of {count}.",
    "limit_falls": "The run limit falls to {count}.",
    "also_frees_cell": "This move wins back a cell, so you have {count} free.",
    # These warn of a tempting move.
    "trap_home": "Careful: sending the {card} home now would lose.",
    "trap_cell": "Careful: putting the {card} in a cell now would lose.",
    "trap_onto": "Careful: putting the {card} on the {onto} now would lose.",
    "trap_empty": "Careful: putting the {card} in an empty column now would lose.",
    # These say what a losing move gives up.
    "loses_last_cell": "The {card} takes your last free cell.",
    "loses_cell": "The {card} takes a cell, leaving {count} free.",
    "loses_last_column": "The {card} fills your only empty column.",
    "loses_column": "The {card} fills an empty column, leaving {count}.",
    "loses_place_for": "The {card} goes home too early: the {rival} still needs it as a place.",
    "loses_place": "The {card} goes home too early: a {colour} {rank} still needs it as a place.",
    "loses_by_covering": "The {card} covers the {onto}.",
    "loses_by_covering_place": (
        "The {card} takes the place on the {onto} that the {rival} could have used."
    ),
    # These describe the dead end.
    "dead_at_once": "Then no card can move, and the {buried} is left under the {card}.",
    "dead_buried": (
        "Whatever you play then, the {card} has nowhere to go, so "
        "the {buried} stays buried under it."
    ),
    "dead_every_way": "Every way on from there loses.",
    "dead_after": (
        "In one try, {later} moves on, the {card} has nowhere to go "
        "and the {buried} is buried for good."
    ),
    "dead_after_next": (
        "In one try, one move on, the {card} has nowhere to go and the {buried} is buried for good."
    ),
    # These judge the position.
    "blocked": "No card has anywhere to go.",
    "lost": "This position cannot be won: every way on from here has been tried.",
    "still_winnable": "There is a way to win from here, and it is yours to find.",
    "undecided": "No win found yet, and no proof that there is none.",
    "no_win_found": "No win found yet, but this looks the most promising.",
    "winnable_before_move": "The game could still be won before your last move.",
    "winnable_before_moves": "The game could still be won before your last {moves} moves.",
}

# Each blank is always written in the same form:
#   card    "JD" becomes "jack of diamonds"
#   rank    11 becomes "jack"
#   ranks   6 becomes "sixes"
#   number  1 to 10 become words, and other numbers stay digits
#   plain   the value as it is
BLANK_FORMS = {
    "card": "card",
    "onto": "card",
    "rival": "card",
    "buried": "card",
    "colour": "plain",
    "rank": "rank",
    "ranks": "ranks",
    "count": "number",
    "later": "number",
    "column": "plain",
    "moves": "plain",
}
NUMBERS = ("one", *RANK_NAMES[1:10])


class Sentence(Struct, frozen=True):
    """A key of `SENTENCES`, with the cards and numbers for its blanks."""

    key: str
    blanks: dict[str, str | int]


def sentence(key: str, **blanks: str | int) -> Sentence:
    return Sentence(key, blanks)


def foretold(key: str, later: int, **blanks: str | int) -> Sentence:
    """Returns the sentence about something that happens `later` moves from now."""
    return sentence(f"{key}_next" if later == 1 else key, later=later, **blanks)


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
    if form == "rank":
        return RANK_NAMES[int(value) - 1]
    if form == "ranks":
        return RANK_NAMES[int(value) - 1] + ("es" if value == 6 else "s")
    if form == "number" and 1 <= int(value) <= len(NUMBERS):
        return NUMBERS[int(value) - 1]
    return str(value)
