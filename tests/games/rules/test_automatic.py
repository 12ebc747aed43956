from games.rules.automatic import auto_finish, auto_play
from games.rules.moves import play
from tests.support.boards import board


def spelled(steps):
    return [step.text for step in steps]


def test_a_card_that_a_lower_black_one_may_need_stays():
    assert auto_play(board("5H", home=(2, 0, 4, 2))) == []
    assert auto_play(board("5H", home=(4, 0, 4, 3))) == []
    assert spelled(auto_play(board("5H", home=(4, 0, 4, 4)))) == ["1h"]


def test_aces_and_twos_always_go_even_from_cells():
    assert spelled(auto_play(board("3C 2C", cells="- AC - -"))) == ["bh", "1h"]


def test_the_game_finishes_itself_when_foundation_moves_alone_win():
    position = board("QC KD\nKC\nQD\n-\n-\n-\n-\n-", cells="KH - - -", home=(11, 11, 12, 13))
    assert play(position, spelled(auto_finish(position))).is_won


def test_it_does_not_while_cards_block_each_other():
    assert auto_finish(board("QC KD\nQD KC\nKH\n-\n-\n-\n-\n-", home=(11, 11, 12, 13))) == []
