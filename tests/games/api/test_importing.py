import json

import pytest

from games.formats.boards import write_board
from games.models import Game
from games.rules.deals import deal
from games.rules.moves import play
from tests.support import fc_solve
from tests.support.catalogue import human_solutions
from tests.support.rest import Rest, refusal


def flat(state):
    return [move for turn in state["line"] for move in turn]


def essence(state):
    return [state[field] for field in ("deal", "layout", "board", "moves", "status")], flat(state)


def test_published_solutions_import_as_wins_that_count_for_nothing(guest):
    for number, moves in human_solutions():
        response = guest.post("imports", deal=number, solution=moves)
        state = response.json()
        assert (response.status_code, state["status"], state["score"]) == (201, "won", None)
        assert state["reading"].startswith("Auto-play")
    assert guest.get("records").json()["easy"]["played"] == 0


def test_a_part_of_a_solution_is_read_in_our_own_notation_and_can_be_played_on(guest):
    state = guest.post("imports", deal="#1", solution="6a 6b").json()
    assert (state["line"], state["origin"], state["status"]) == (
        [["6a"], ["6b"]],
        "import",
        "playing",
    )
    assert guest.command(state, move="6h").json()["moves"] == 3
    assert guest.post("table", deal=1).json()["origin"] == "solo"


@pytest.mark.parametrize("cells", [2, 4])
def test_a_stuck_player_pastes_the_board_and_asks_curio(guest, cells):
    position = play(deal(5, cells), ["53", "6b"])
    state = guest.post("imports", board=write_board(position).lower(), cells=cells).json()
    assert (state["deal"], state["board"]["cells"]) == (None, list(position.cells))
    assert guest.post(f"games/{state['id']}/hint").json()["verdict"] == "winning"


@pytest.mark.parametrize("form", ["txt", "json"])
@pytest.mark.parametrize("played", [0, 40, 500])
@pytest.mark.parametrize(("difficulty", "cells"), [("easy", 4), ("hard", 3)])
def test_export_then_import_is_the_identity(guest, form, played, difficulty, cells):
    state = guest.post("games", deal=1, difficulty=difficulty).json()
    for kind, fields in [
        ("move", {"move": "6a"}),
        ("move", {"move": "6b", "auto": True}),
        ("undo", {"turns": 2}),
    ]:
        state = guest.command(state, kind, **fields).json()
    guest.play(state, fc_solve.solution(1, cells)[:played])
    original = guest.get(f"games/{state['id']}").json()
    text = guest.get(f"games/{state['id']}/export.{form}").text
    copy = Rest.guest().post("imports", solution=text).json()
    assert essence(copy) == essence(original)
    if form == "json":
        assert (copy["undos"], copy["redo"]) == (2, original["redo"])
    else:
        assert guest.get(f"games/{copy['id']}/export.txt").text == text


@pytest.mark.parametrize("how", ["offline", "with a hint", "in a contest"])
def test_an_imported_export_has_the_time_of_its_game(guest, clock, how):
    contest = guest.post("contests", difficulty="easy", deal=1).json()["id"]
    path = f"contests/{contest}/attempt" if how == "in a contest" else "games"
    state = guest.post(path, {} if how == "in a contest" else {"deal": 1}).json()
    clock.shift(280)
    if how == "with a hint":
        guest.post(f"games/{state['id']}/hint")
    clock.shift(280)
    state = guest.command(state, move="6a", elapsed_ms=560_000 * (how == "offline")).json()
    ended = guest.command(state, "abandon").json()
    export = guest.get(f"games/{state['id']}/export.json").text
    copy = Rest.guest().post("imports", solution=export).json()
    assert copy["elapsed_ms"] == ended["elapsed_ms"] >= 560_000


def test_freecell_solver_reads_a_text_export(guest):
    state = guest.play(guest.post("games", deal=617).json(), ["7a"])
    text = guest.get(f"games/{state['id']}/export.txt").text
    assert fc_solve.run_text(text, "-l", "lg", "-m") == fc_solve.run(deal(617), "-l", "lg", "-m")


def test_an_exported_file_is_played_again_not_trusted(guest):
    state = guest.play(guest.post("games", deal=1).json(), ["6a"])
    export = guest.get(f"games/{state['id']}/export.json").json()
    export["events"].append({**export["events"][1], "type": "won"})
    assert guest.post("imports", solution=json.dumps(export)).json()["status"] == "playing"
    export["events"][1]["move"] = "6h"
    assert refusal(guest.post("imports", solution=json.dumps(export))) == (400, "bad_import")
    export["events"][0]["layout"]["columns"][0][0] = "AS"
    assert refusal(guest.post("imports", solution=json.dumps(export))) == (400, "bad_board")


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        ({"solution": "6a"}, (400, "bad_import")),
        ({"deal": 1, "solution": "#2\n6a"}, (400, "bad_import")),
        ({"deal": 1, "board": write_board(deal(2))}, (400, "bad_import")),
        ({"board": "Foundations: C-K D-K H-K S-K"}, (400, "bad_import")),
        ({"board": "AS KS"}, (400, "bad_board")),
        ({"solution": "{"}, (400, "bad_import")),
        ({"deal": 1, "solution": "6h"}, (400, "bad_solution")),
        ({"deal": 1, "cells": 5}, (400, "bad_request")),
        ({"deal": 1, "solution": "6a " * 700_000}, (413, "too_large")),
    ],
    ids=range(9),
)
def test_a_bad_import_makes_no_game(guest, body, answer):
    assert refusal(guest.post("imports", body)) == answer
    assert not Game.objects.exists()


def test_play_from_here_is_unranked_and_leaves_the_game_alone(guest):
    state = guest.play(guest.post("games", deal=1).json(), ["6a", "6b", "6h"])
    other = Rest.guest()
    branch = other.post(f"games/{state['id']}/branch", moves=2).json()
    assert (flat(branch), branch["origin"], branch["score"]) == (["6a", "6b"], "practice", None)
    assert refusal(other.post(f"games/{state['id']}/branch", moves=4)) == (400, "bad_request")
    assert guest.get(f"games/{state['id']}").json()["version"] == state["version"]


@pytest.mark.parametrize(("cells", "key"), list(enumerate(["no-cells", "one-cell", "two-cells"])))
def test_an_import_with_few_cells_is_not_taken_for_hard(guest, cells, key):
    state = guest.post("imports", deal=1, cells=cells).json()
    assert state["difficulty"] == key
    assert guest.post(f"games/{state['id']}/restart").json()["difficulty"] == key
    assert guest.get("deals/1", difficulty=key).json()["winnable"] is False


def test_a_preview_says_what_the_import_then_makes_and_stores_nothing(guest):
    text = "Our club night\n#617\n" + " ".join(fc_solve.solution(617))
    preview = Rest().post("imports/preview", solution=text).json()
    assert (preview.pop("titles"), Game.objects.count()) == (["Our club night", "#617"], 0)
    made = guest.post("imports", solution=text).json()
    assert preview == {field: made[field] for field in preview}
    assert preview["status"] == "won"


def test_a_branch_is_of_the_line_that_its_viewer_saw(guest):
    seen = guest.play(guest.post("games", deal=1).json(), ["6a", "6b"])
    guest.play(guest.command(seen, "undo").json(), ["1b"])
    path = f"games/{seen['id']}/branch"
    assert flat(guest.post(path, moves=2, version=seen["version"]).json()) == ["6a", "6b"]
    assert flat(guest.post(path, moves=2).json()) == ["6a", "1b"]
