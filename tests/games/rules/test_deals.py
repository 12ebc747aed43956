import random

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from games.rules.cards import DECK
from games.rules.deals import LAST_DEAL, deal, parse_deal_number
from games.rules.errors import BadInput
from tests.support.boards import all_cards

BOUNDARIES = [1, 32000, 10**6, 2**31, 2**32, LAST_DEAL]


def reference(number):
    text = Game("freecell", number, RandomBase.DEALS_MS).calc_layout_string(CardRenderer(True))
    return tuple(tuple(line.split()) for line in text.strip().splitlines())


@pytest.mark.parametrize("boundary", BOUNDARIES)
def test_deals_equal_pysol_cards_around_each_boundary(boundary):
    for number in range(max(1, boundary - 20), min(LAST_DEAL, boundary + 20) + 1):
        assert deal(number).columns == reference(number), number


def test_deals_equal_pysol_cards_across_the_range():
    for number in random.Random(1).sample(range(1, LAST_DEAL), 500):
        assert deal(number).columns == reference(number), number


@pytest.mark.parametrize(
    ("number", "row"),
    [
        (1, "JD 2D 9H JC 5D 7H 7C 5H"),
        (11982, "AH AS 4H AC 2D 6S TS JS"),
        (32001, "KC JH 3S 8S QS 5S TC QD"),
        (1000000, "2D 6H 6S TH JC 3C 4D TD"),
        (2147483647, "9S 2H 7C 5H 4C 6D 3D 4S"),
        (2147483648, "QH QC 2H 6S 2S 3D KS 8C"),
        (4294967295, "JS 9C JH 2D QC 8H 7D 6S"),
        (4294967296, "TS 5S 2S TD 3C AD JC 6D"),
        (8589934591, "TC 2S JS 5S 4D 6H 3H 7C"),
        (-1, "AC AD AH AS QC QD QH QS"),
        (-2, "AS AH AD AC 7S 7H 7D 7C"),
    ],
)
def test_a_number_always_gives_the_same_layout(number, row):
    layout = deal(number)
    assert " ".join(column[0] for column in layout.columns) == row
    assert [len(column) for column in layout.columns] == [7, 7, 7, 7, 6, 6, 6, 6]
    assert all_cards(layout) == sorted(DECK)


@pytest.mark.parametrize(
    "typed",
    ["1000000", "#1000000", "# 1,000,000 ", "1 000 000", "1.000.000", "1\u202f000\u202f000", 10**6],
)
def test_a_number_is_read_as_people_type_it(typed):
    assert parse_deal_number(typed) == 10**6


@pytest.mark.parametrize(
    "typed", ["0", 0, 2**33, "-3", "", "six", "6.17", "61,7", "1,000 000", "1e3", "9" * 5000]
)
def test_anything_else_gets_the_range(typed):
    with pytest.raises(BadInput, match="1 to 8,589,934,591") as refusal:
        parse_deal_number(typed)
    assert len(refusal.value.message) < 120
