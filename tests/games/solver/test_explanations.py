"""Each hint is checked from its words, against the position and the line."""

import random
import re
from collections import Counter

import pytest

from games.rules.automatic import auto_play, foundation_moves_win
from games.rules.cards import card_name
from games.rules.deals import deal
from games.rules.moves import apply, legal_steps, play, resolve
from games.rules.notation import parse_move
from games.solver.curio import Question, advise
from games.solver.explanations import explain
from games.solver.sentences import BLANK_FORMS, SENTENCES
from tests.support import claims

WINNABLE_WITHOUT_CELLS = 2514


def hints_of_a_game(solver, seeded, board, *, is_careless, is_automatic):
    """Yields each winning hint with its position and line, until the game finishes itself."""
    plan = None
    while not foundation_moves_win(board):
        advice, new_plan = advise(solver, Question(board, [], plan))
        if advice.verdict != "winning":
            return
        plan = new_plan or plan
        yield board, plan.rest_from(board), advice
        step = resolve(board, parse_move(advice.move))
        if is_careless and seeded.random() < 0.2:
            step = seeded.choice(list(legal_steps(board)))
        board = apply(board, step)
        if is_automatic:
            board = play(board, [each.text for each in auto_play(board)])


def test_over_2000_hints_every_claim_is_true_and_no_kind_is_over_a_quarter(solver):
    seeded, kinds, cell_counts, traps = random.Random(18), Counter(), set(), 0
    while kinds.total() < 2000:
        cells = seeded.choice([4, 4, 4, 3, 3, 2, 1, 1, 0])
        number = seeded.randrange(10**7, 10**8) if cells else WINNABLE_WITHOUT_CELLS
        ways = {"is_careless": seeded.random() < 0.5, "is_automatic": seeded.random() < 0.5}
        for board, line, advice in hints_of_a_game(solver, seeded, deal(number, cells), **ways):
            kinds[claims.check_reason(board, line, advice.explanation)] += 1
            assert advice.goal is None or card_name(advice.goal) in advice.explanation
            cell_counts.add(cells)
            if trap := advice.trap:
                traps += 1
                claims.holds(trap.warning[:-1], claims.WARNINGS, claims.Line(board, [trap.move]))
                claims.check_refutation(solver, board, trap.move, trap, most_positions=100)
    print(kinds.total(), traps, kinds)
    assert max(kinds.values()) <= kinds.total() / 4
    assert kinds["no plan in sight"] < kinds.total() / 30
    assert cell_counts == {0, 1, 2, 3, 4}
    assert traps > 20


def test_any_legal_move_has_a_true_reason_even_with_no_line_after_it():
    seeded = random.Random(3)
    for number in range(1, 16):
        board, moves = deal(number, number % 5), []
        for _ in range(25):
            for step in (steps := list(legal_steps(board))):
                claims.check_reason(board, [step.text], explain(board, [step.text]).text)
            if steps:
                board = apply(board, step := seeded.choice(steps))
                moves.append(step.text)
        for index in range(len(moves)):
            board = play(deal(number, number % 5), moves[:index])
            claims.check_reason(board, moves[index:], explain(board, moves[index:]).text)


@pytest.mark.parametrize(
    "reason",
    [
        "That uncovers the six of diamonds.",
        "That uncovers the six of diamonds. It costs a cell, leaving two free.",
        "That frees the six of diamonds to go home. It costs a cell, leaving three free.",
        "That is a fine move. It costs a cell, leaving three free.",
    ],
)
def test_the_checker_catches_a_false_claim_and_an_unsaid_cost(reason):
    move = "Move the six of spades to a free cell. "
    true = "That uncovers the six of diamonds. It costs a cell, leaving three free."
    claims.check_reason(deal(1), ["1a"], move + true)
    with pytest.raises(AssertionError):
        claims.check_reason(deal(1), ["1a"], move + reason)


def test_the_table_holds_whole_sentences_whose_blanks_all_have_a_form():
    assert [text for text in SENTENCES.values() if not re.fullmatch(r"[A-Z][^.]*\.", text)] == []
    assert set(re.findall(r"{(.*?)}", "".join(SENTENCES.values()))) == set(BLANK_FORMS)
