"""The browser's modules, run by Node, against the rules in Python."""

import json
import random
import subprocess
from pathlib import Path

from games.rules.automatic import auto_finish, auto_play
from games.rules.deals import deal, deal_number_rule, parse_deal_number
from games.rules.errors import Refusal
from games.rules.moves import apply, is_blocked, legal_steps, resolve
from games.rules.notation import parse_move
from games.rules.rulebook import rulebook
from tests.support.fc_solve import solution
from tests.support.programs import require

PILES = "12345678abcdh"


class Reference:
    """A game by the rules alone, which notes each action and what came of it."""

    def __init__(self, layout):
        self.layout = layout
        self.done, self.undone, self.undos = [], [], 0
        self.actions, self.outcomes = [], []

    @property
    def board(self):
        return self.done[-1][1] if self.done else self.layout

    def move(self, text, auto=False):
        self.actions.append({"type": "move", "move": text, "auto": auto})
        try:
            step = resolve(self.board, parse_move(text))
        except Refusal as refusal:
            self.outcomes.append({"reason": refusal.reason, "message": refusal.message})
            return
        board = apply(self.board, step)
        followers = auto_finish(board) or (auto_play(board) if auto else [])
        for follower in followers:
            board = apply(board, follower)
        self.done.append(([each.text for each in (step, *followers)], board))
        self.undone.clear()
        self._note_position()

    def move_instead(self, chance, auto):
        """Sends the last moved card somewhere else, if there was one."""
        if self.done:
            (first, *_), _ = self.done.pop()
            steps = [each for each in legal_steps(self.board) if each.source == first[0]]
            self.move(chance.choice(steps).text if steps else first, auto)
            self.actions[-1]["instead"] = True

    def travel(self, kind):
        self.actions.append({"type": kind})
        source, target = (self.done, self.undone) if kind == "undo" else (self.undone, self.done)
        if not source:
            self.outcomes.append(None)
            return
        target.append(source.pop())
        self.undos += kind == "undo"
        self._note_position()

    def rewind(self, turns):
        self.actions.append({"type": "undo", "turns": turns})
        if turns > len(self.done):
            self.outcomes.append(None)
            return
        self.undone += [self.done.pop() for _ in range(turns)]
        self.undos += turns
        self._note_position()

    def _note_position(self):
        self.outcomes.append(
            {
                "board": json.loads(json.dumps(self.board.as_json())),
                "moves": sum(len(turn) for turn, _ in self.done),
                "undos": self.undos,
                "turn": self.done[-1][0] if self.done else None,
                "won": self.board.is_won,
                "blocked": is_blocked(self.board),
            }
        )


def random_game(chance, number, cells):
    game = Reference(deal(number, cells))
    # Random play seldom empties a column or builds a long run, so start along a solution.
    for text in (solution(number, cells) or [])[: chance.randrange(80) if number % 8 else None]:
        game.move(text)
    for _ in range(250):
        roll, auto = chance.random(), chance.random() < 0.3
        if roll < 0.02:
            game.rewind(chance.randint(1, 6))
        elif roll < 0.06:
            game.move_instead(chance, auto)
        elif roll < 0.2:
            game.travel(chance.choice(["undo", "undo", "redo", "redo", "redo"]))
        elif roll < 0.4 and (steps := list(legal_steps(game.board))):
            game.move(chance.choice(steps).text, auto)
        else:
            suffix = chance.choice(["", "", "", "", "v1", "v2", "v3", "v4", "V5 ", "va", "v0", "{"])
            game.move(chance.choice(PILES) + chance.choice(PILES) + suffix, auto)
    return game


def ask_node(**question):
    node = [require("node"), str(Path(__file__).with_name("predict.js"))]
    text = json.dumps({"rulebook": rulebook(), **question})
    return json.loads(subprocess.check_output(node, input=text, encoding="utf-8"))


def test_the_browser_reads_a_typed_deal_number_as_the_server_does():
    def read(text):
        try:
            return parse_deal_number(text)
        except Refusal as refusal:
            return {"reason": refusal.reason, "message": refusal.message}

    typed = ["617", " # 617 ", "1,000,000", "1 000.000", "6.17", "1’000", "0", "-0", "-1", "-3"]
    typed += ["\N{MINUS SIGN}2", "\N{FULLWIDTH DIGIT SIX}", "8589934591", "8589934592", "$&", "1e3"]
    assert ask_node(deal_numbers=deal_number_rule(), typed=typed) == list(map(read, typed))


def test_the_browser_predicts_what_the_rules_decide():
    chance = random.Random(617)
    games = [random_game(chance, number, 4 - number % 2) for number in range(1, 41)]
    asked = [{"layout": game.layout.as_json(), "actions": game.actions} for game in games]

    for game, predictions in zip(games, ask_node(games=asked), strict=True):
        for action, outcome, predicted in zip(
            game.actions, game.outcomes, predictions, strict=True
        ):
            assert predicted == outcome, action

    outcomes = [outcome for game in games for outcome in game.outcomes if outcome]
    assert {each["reason"] for each in outcomes if "reason" in each} == set(rulebook()["refusals"])
    assert any(each.get("won") for each in outcomes)
    assert any(each.get("blocked") for each in outcomes)
    turns = [each["turn"] for each in outcomes if each.get("turn")]
    assert any(len(turn) > 3 for turn in turns)
    assert any("v" in turn[0] for turn in turns)
