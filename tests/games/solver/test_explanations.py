"""Each explanation is checked from its words, against the position and the line."""

import random
import re
from collections import Counter

from games.rules.board import top_run
from games.rules.cards import DECK, IS_RED, RANK, RANK_NAMES, SUIT, card_name
from games.rules.deals import deal
from games.rules.moves import play, resolve
from games.rules.notation import parse_move
from games.solver.explanations import explain
from games.solver.outcomes import Budget
from games.solver.sentences import BLANK_FORMS, SENTENCES

NAMED = {card_name(card): card for card in DECK}
NUMBERS = {name: rank for rank, name in enumerate(RANK_NAMES, start=1)}


def cards_in(sentence):
    return [NAMED[name] for name in re.findall("|".join(NAMED), sentence)]


def number_in(sentence, before):
    word = re.search(rf"(\w+) {before}", sentence)[1]
    return NUMBERS.get(word) or int(word)


def beneath(position, card):
    [column] = [column for column in position.columns if card in column]
    return column[: column.index(card)][-1:]


def is_home(position, card):
    return position.foundations[SUIT[card]] >= RANK[card]


def check_instruction(sentence, before, after, move):
    card, *onto = cards_in(sentence)
    count = resolve(before, parse_move(move)).count
    assert before.pile(move[0])[-count] == card
    if count > 1:
        assert count - 1 == (1 if "the card on it" in sentence else number_in(sentence, "cards on"))
    if "home" in sentence:
        assert is_home(after, card)
    elif "free cell" in sentence:
        assert card in after.cells
    else:
        assert beneath(after, card) == tuple(onto)
        assert ("empty column" in sentence) == (not onto)
    return card


def check(before, moves):
    why = explain(before, moves)
    instruction, reason = why.text.split(". ", 1)
    after, source = play(before, moves[:1]), moves[0][0]
    card, named = check_instruction(instruction, before, after, moves[0]), cards_in(reason)
    later = int("next move" in reason) or (
        "more moves" in reason and number_in(reason, "more moves")
    )
    just_before, then = play(before, moves[:later]), play(before, moves[: later + 1])
    if "uncovers" in reason:
        assert after.pile(source)[-1] == named[0]
    assert why.goal is None or why.goal in named + cards_in(instruction)
    match why.kind:
        case "low_card":
            assert RANK[card] <= 2
        case "safe_home":
            waiting = [c for c in DECK if RANK[c] == RANK[card] - 1 and IS_RED[c] != IS_RED[card]]
            assert f"each {RANK_NAMES[RANK[card] - 2]} " in reason
            assert all(is_home(before, each) for each in waiting)
        case "digs_out":
            assert named[0] in after.pile(source)
            assert (is_home(just_before, named[0]), is_home(then, named[0])) == (False, True)
        case "empties_column":
            assert f"column {source}" in reason
            assert (bool(just_before.pile(source)), then.pile(source)) == (True, ())
        case "makes_place":
            assert named[0] in [top for _, top in after.exposed()]
            assert beneath(then, named[1]) == (named[0],)
            assert ("free its cell" in reason) == (named[1] in just_before.cells)
        case "frees_to_move":
            assert named[0] in after.pile(source)
            assert beneath(then, named[0]) == (named[1],) != beneath(just_before, named[0])
        case "frees_cell":
            assert after.cells.count(None) == before.cells.count(None) + 1
            room = (after.cells.count(None) + 1) * 2 ** after.columns.count(())
            if after.columns.count(()) < before.columns.count(()):
                assert reason.endswith("at the cost of an empty column.")
            elif room >= 13:
                assert "any run" in reason
            else:
                assert number_in(reason, "cards at once") == room
        case "builds_run":
            assert number_in(reason, "cards without") == top_run(after.pile(moves[0][1]))
            assert (after.cells, after.columns.count(())) == (
                before.cells,
                before.columns.count(()),
            )
        case _:
            assert why.kind == "uncovers"
    return why.kind


def test_every_kind_of_explanation_is_true_of_its_position(solver):
    kinds = Counter()
    for number in random.Random(5).sample(range(1, 10**6), 60):
        position = deal(number)
        moves = solver.solve(position, Budget(shortening=3000 * (number % 2))).moves
        for index, move in enumerate(moves):
            kinds[check(position, moves[index:])] += 1
            position = play(position, [move])
    assert len(kinds) == 9
    assert kinds["uncovers"] + kinds["builds_run"] < kinds.total() / 10


def test_the_table_holds_whole_sentences_whose_blanks_all_have_a_form():
    assert [text for text in SENTENCES.values() if not re.fullmatch(r"[A-Z][^.]*\.", text)] == []
    assert set(re.findall(r"{(.*?)}", "".join(SENTENCES.values()))) == set(BLANK_FORMS)
