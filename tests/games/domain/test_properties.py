from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from games.domain.commands import Redo, Undo
from games.domain.difficulties import EASY, HARD
from games.rules.cards import DECK
from games.rules.errors import Refusal
from games.rules.moves import play
from tests.support.boards import all_cards
from tests.support.random_commands import choices, pick
from tests.support.table import Table

tables = st.builds(Table, st.integers(1, 2**33 - 1), st.sampled_from([EASY, HARD]))


def each_state(table, chosen):
    for choice in chosen:
        kind, fields = pick(table.state, choice)
        with suppress(Refusal):
            table.send(kind, **fields)
        yield table.state


def line(state):
    return [step.text for turn in state.line for step in turn.steps]


@given(tables, choices)
def test_there_are_always_52_distinct_cards_where_the_line_puts_them(table, chosen):
    for state in each_state(table, chosen):
        assert all_cards(state.board) == sorted(DECK)
        assert play(state.dealt.layout, line(state)) == state.board
        assert state.moves == len(line(state))


@given(tables, choices)
def test_undo_then_redo_is_the_identity(table, chosen):
    for before in each_state(table, chosen):
        if before.done and not before.outcome:
            table.send(Undo)
            table.send(Redo)
            after = table.state
            assert (after.board, after.moves, line(after)) == (
                before.board,
                before.moves,
                line(before),
            )
            assert after.undos == before.undos + 1
