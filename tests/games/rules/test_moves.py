import random

import pytest

from games.rules.errors import IllegalMove
from games.rules.moves import is_blocked, legal_steps, play, resolve
from games.rules.notation import parse_move
from tests.support.boards import board, wander

FULL = "KC KD KH QS"


def refusal(position, move):
    with pytest.raises(IllegalMove) as raised:
        play(position, [move])
    return raised.value


def test_two_empty_columns_and_no_cell_move_four_cards_but_not_five():
    position = board("9S 8H 7S 6H 5S\n9C\nTD\n-\n-", cells=FULL)
    assert play(position, ["12"]).columns[1] == ("9C", "8H", "7S", "6H", "5S")
    assert refusal(position, "13").message == "5 cards, but room to move 4."


def test_an_empty_destination_does_not_double_the_limit():
    position = board("7S 6H 5S\n-", cells="KC KD KH -")
    assert play(position, ["12v2"]).columns[:2] == (("7S",), ("6H", "5S"))
    assert refusal(position, "12v3").message == "3 cards, but room to move 2."


def test_a_bare_move_into_an_empty_column_takes_one_card():
    assert play(board("7S 6H\n-"), ["12"]).columns[:2] == (("7S",), ("6H",))


def test_a_cell_is_a_fixed_slot_whose_card_may_go_anywhere():
    position = board("2H\n-", cells="- AS - -")
    assert play(position, ["bd"]).cells == (None, None, None, "AS")
    assert play(position, ["b1"]).columns[0] == ("2H", "AS")
    assert play(position, ["b2"]).columns[1] == ("AS",)
    assert play(position, ["bh"]).foundations == (0, 0, 0, 1)


@pytest.mark.parametrize(
    ("move", "spelled"), [("13V1", "13"), (" 13v2 ", "13v2"), ("12v2", "12"), ("1Av1", "1a")]
)
def test_each_move_has_one_spelling(move, spelled):
    assert resolve(board("7S 6H\n8D\n-"), parse_move(move)).text == spelled


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("", "bad_notation"),
        ("19", "bad_notation"),
        ("13v0", "bad_notation"),
        ("h1", "from_foundation"),
        ("1d", "no_such_cell"),
        ("11", "same_pile"),
        ("31", "empty_source"),
        ("b1", "empty_source"),
        ("1bv2", "one_card_only"),
        ("1a", "cell_occupied"),
        ("1h", "not_next_home"),
        ("13v3", "not_a_run"),
        ("12", "does_not_stack"),
        ("14v1", "does_not_stack"),
    ],
)
def test_a_refused_move_names_its_cause(move, reason):
    assert refusal(board("2C 7S 6H\n8C\n-\n8D", cells="QS - -"), move).reason == reason


def test_a_game_whose_only_move_is_to_a_cell_is_not_blocked():
    assert not is_blocked(board("5S", cells="KC KD KH -"))
    assert is_blocked(board("5S", cells="KC KD KH 9S"))


def test_blocked_means_that_no_legal_move_exists():
    seeded = random.Random(2)
    positions = [
        p for _ in range(120) for p in wander(seeded, cells=seeded.randint(1, 4), moves=15)
    ]
    assert sum(map(is_blocked, positions)) > 10
    for position in positions:
        assert is_blocked(position) == (next(legal_steps(position), None) is None)
