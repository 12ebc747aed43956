"""Says what a move costs in cells and columns, and what it leaves."""

from collections.abc import Iterator, Sequence

from games.rules.board import top_run
from games.rules.cards import RANK, STACKS_ON, SUIT
from games.solver.played import Played, could_go_on, empty_columns, free_cells, limit_of
from games.solver.sentences import Sentence, foretold, sentence


def costs(played: Played, rest: Sequence[Played]) -> Iterator[Sentence]:
    """`rest` is the moves that follow, which show when a cell is given back."""
    if played.spends_cell:
        yield _cell_spent(played, rest)
    elif played.spends_column:
        left = empty_columns(played.after)
        key = "trades_column" if played.frees_cell else "costs_column"
        yield sentence(key, count=left) if left else sentence(f"{key}_last")
    elif played.goes_home:
        yield from _place_lost(played)
    elif played.onto and not played.frees_cell:
        count = played.step.count
        is_tight = count > 1 and count == limit_of(played.before)
        yield sentence("just_fits", count=count) if is_tight else sentence("costs_nothing")
    if _strands_a_run(played):
        yield sentence("limit_falls", count=limit_of(played.after))


def _cell_spent(played: Played, rest: Sequence[Played]) -> Sentence:
    left = free_cells(played.after)
    key, blanks = ("costs_cell", {"count": left}) if left else ("costs_last_cell", {})
    for later, each in enumerate(rest, start=1):
        if each.card == played.card and each.frees_cell:
            return foretold(f"{key}_for", later, **blanks)
    return sentence(key, **blanks)


def _place_lost(played: Played) -> Iterator[Sentence]:
    """Names a card that cannot go home yet, if both cards that it could go on are now home."""
    after = played.after
    for card in could_go_on(after, played.card):
        has_parent = any(after.foundations[SUIT[onto]] < RANK[onto] for onto in STACKS_ON[card])
        if not has_parent and not after.is_next_home(card):
            yield sentence("costs_place", card=card)
            return


def _strands_a_run(played: Played) -> bool:
    """Whether a run on the table fitted the run limit before the move, and no longer does."""
    was, now = limit_of(played.before), limit_of(played.after)
    return any(now < top_run(column) <= was for column in played.after.columns)
