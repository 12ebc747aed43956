"""A ladder game's terms, its seal, and where its deal comes from."""

import pytest
from django.core.management import CommandError, call_command

from contests.ladder import stock
from contests.models import Rung, SealMark, SpareDeal
from games.formats.boards import write_board
from games.rules.deals import deal
from games.rules.moves import apply, is_blocked, legal_steps
from games.solver.dealing import UNGUESSABLE_DEALS, reserve
from tests.support.boards import board_of
from tests.support.games import play_at_once
from tests.support.ladder import climb, figures, give_up, winning_moves
from tests.support.rest import Rest, refusal

RED_SWAP = str.maketrans("HD", "DH")


@pytest.mark.parametrize("cells", range(5))
def test_each_deal_can_be_won_and_waits_until_it_ends(guest, clock, cells):
    first = guest.post(f"ladder/{cells}/game")
    state = first.json()
    assert (first.status_code, len(state["board"]["cells"])) == (201, cells)
    assert [state[key] for key in ("origin", "rung", "deal", "contest")] == [
        "ladder",
        1,
        None,
        None,
    ]
    clock.shift(400 * 24 * 3600)
    again = guest.post(f"ladder/{cells}/game")
    assert (again.status_code, again.json()["id"]) == (200, state["id"])
    assert play_at_once(state["id"], winning_moves(state)).outcome == "won"
    number = guest.get(f"games/{state['id']}").json()["deal"]
    assert number in UNGUESSABLE_DEALS
    assert number not in reserve(cells)
    assert figures(guest, cells) == (1, 1)


def test_there_is_no_ladder_with_five_cells(guest):
    assert refusal(guest.post("ladder/5/game")) == (404, "not_found")
    assert refusal(guest.get("ladder/5")) == (404, "not_found")
    assert refusal(guest.get("ladder/4", by="time"))[0] == 400


def test_only_the_last_move_can_be_taken_back(guest):
    state = guest.play(guest.post("ladder/4/game").json(), ["1a", "2b"])
    assert refusal(guest.command(state, "undo", turns=2)) == (409, "no_assistance")
    state = guest.command(state, "undo").json()
    assert (state["moves"], state["can_undo"], state["can_redo"]) == (1, False, True)
    assert refusal(guest.command(state, "undo")) == (409, "no_assistance")
    assert refusal(guest.command(state, move="1c", instead=True)) == (409, "no_assistance")
    state = guest.command(guest.command(state, "redo").json(), move="2c", instead=True).json()
    assert (state["moves"], state["can_undo"]) == (2, True)


def test_it_has_no_hint_pause_review_or_restart_and_the_table_leaves_it_alone(guest):
    solo = guest.play(guest.post("games", deal=1).json(), ["1a"])
    state = guest.play(guest.post("ladder/4/game").json(), ["1a"])
    path = f"games/{state['id']}"
    answers = [guest.post(f"{path}/{part}") for part in ("hint", "restart", "analysis")]
    answers += [guest.get(f"{path}/review"), guest.command(state, "pause")]
    answers += [guest.post(f"{path}/branch", moves=0)]
    assert {refusal(each)[1] for each in answers} == {"no_assistance"}
    table = guest.post("table").json()
    assert (table["id"], table["status"]) == (solo["id"], "paused")


def test_running_out_of_moves_ends_the_streak_and_opens_the_review(guest, clock):
    climb(guest, 1, cells=0)
    SpareDeal.objects.filter(cells=0, slot=0).update(deal=reserve(0)[0])
    state = guest.post("ladder/0/game").json()
    lines, seen = [(board_of(state), [])], set()
    for position, moves in lines:
        if is_blocked(position):
            break
        for step in legal_steps(position):
            if (following := apply(position, step)) not in seen:
                seen.add(following)
                lines.append((following, [*moves, step.text]))
    state = guest.play(state, moves)
    assert (state["status"], state["forced"]) == ("abandoned", "blocked")
    assert figures(guest, 0) == (0, 1)
    assert guest.get(f"games/{state['id']}/review").status_code == 202
    assert guest.post("ladder/0/game").json()["rung"] == 1


def test_nobody_gets_help_with_the_deal_or_its_number_until_the_game_ends(guest):
    state, other = guest.post("ladder/4/game").json(), Rest.guest()
    number = Rung.objects.get().deal
    for part in "", "/events", "/replay", "/export.txt", "/export.json":
        assert str(number).encode() not in guest.get(f"games/{state['id']}{part}").content
    assert refusal(guest.post("imports", board=write_board(deal(number))))[1] == "no_assistance"
    copies = [
        other.post("games", deal=number).json()["id"],
        other.post("imports", board=write_board(deal(number)).translate(RED_SWAP)).json()["id"],
    ]
    asks = [
        lambda: other.get(f"deals/{number}"),
        lambda: other.get(f"games/{state['id']}"),
        *(lambda game=game: other.post(f"games/{game}/hint") for game in copies),
    ]
    assert [ask().status_code for ask in asks] == [403] * 4
    give_up(guest)
    assert [ask().status_code for ask in asks] == [200] * 4


def test_rebuild_restores_a_seal_and_only_the_latest_game_keeps_marks(guest):
    give_up(guest)
    state = guest.post("ladder/4/game").json()
    assert set(SealMark.objects.values_list("game", flat=True)) == {state["id"]}
    count = SealMark.objects.count()
    SealMark.objects.all().delete()
    with pytest.raises(CommandError):
        call_command("verify")
    call_command("rebuild")
    assert SealMark.objects.count() == count


def test_the_worker_stocks_only_the_ladders_in_use_and_each_deal_is_dealt_once(guest, monkeypatch):
    monkeypatch.setattr(stock, "SLOTS", 3)
    assert not stock.restock()
    give_up(guest, cells=1)
    assert [stock.restock() for _ in range(4)] == [True, True, True, False]
    spare = set(SpareDeal.objects.filter(cells=1).values_list("deal", flat=True))
    assert {give_up(guest, cells=1)["deal"] for _ in range(3)} == spare
    assert give_up(guest, cells=1)["deal"] not in spare


def test_ladder_games_count_towards_no_record(guest):
    climb(guest, 1)
    assert guest.get("records").json()["easy"]["played"] == 0
