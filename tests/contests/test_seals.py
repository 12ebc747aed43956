"""The site never solves an open contest for anyone, by any route."""

import random
import re
from datetime import timedelta
from itertools import accumulate

import pytest
from django.core.management import CommandError, call_command
from django.urls import get_resolver
from django.utils import timezone

from contests.models import Contest, SealMark
from contests.phases import deadline_of
from contests.seals import is_sealed, sealed_deals
from curation.models import RatedDeal
from games.formats.boards import write_board
from games.models import Review
from games.rules.board import Board, top_run
from games.rules.cards import SUITS
from games.rules.deals import deal
from games.rules.kinship import comes_from, links_left, marks, marks_in_common
from games.rules.moves import legal_steps, play
from tests.support.games import play_at_once
from tests.support.rest import Rest, refusal
from tests.support.routes import all_routes
from tests.support.worker import do_some_work

KINDS = "daily", "portal", "friend", "race"
SOLVERS_WORDS = re.compile(rb'"(verdict|best_line|winnable|progress|fatal_move)":|"par":\d')


def disguised(board, seeded):
    suits = str.maketrans(SUITS, "".join(seeded.sample(SUITS, 4)))
    columns = [tuple(card.translate(suits) for card in cards) for cards in board.columns]
    heights = dict(zip(SUITS.translate(suits), board.foundations, strict=True))
    return Board(
        tuple(seeded.sample(columns, 8)),
        tuple(card and card.translate(suits) for card in board.cells),
        tuple(heights[suit] for suit in SUITS),
    )


def red_suits_swapped(board):
    swapped = write_board(board).translate(str.maketrans("HD", "DH")).splitlines()
    return "\n".join([*swapped[:2], *swapped[:1:-1]])


@pytest.fixture(params=KINDS)
def sealed(request, host, clock, finish):
    """A contest whose deal the server drew: one has won it, one gave up, and one plays on."""
    winner, quitter, playing = (Rest.guest() for _ in range(3))
    contest = "daily-2027-01-06-relaxed"
    if request.param != "daily":
        contest = host.post("contests", kind=request.param).json()["id"]
    if request.param == "race":
        for racer in winner, quitter, playing:
            racer.post(f"races/{contest}/seat", ready=True)
        winner.post(f"races/{contest}/start")
        clock.shift(6)
    given_up = quitter.post(f"contests/{contest}/attempt").json()
    quitter.command(given_up, "abandon")
    unfinished = playing.post(f"contests/{contest}/attempt").json()
    won = finish(winner, contest)
    return {
        "id": contest,
        "kind": request.param,
        "number": Contest.objects.get(pk=contest).deal,
        "games": {winner: won["id"], quitter: given_up["id"], playing: unfinished["id"]},
    }


def answers(viewer, sealed, *games):
    """Every route that takes these games, the contest or the deal, by each method that could tell.

    The games come first, in case asking about one opens the contest or the deal.
    """
    others = {"contest_id": sealed["id"], "text": str(sealed["number"])}
    routes = list(all_routes(get_resolver().url_patterns))
    for values in *({"game_id": game} for game in games), others:
        for route, api_view in routes:
            if any(f":{name}>" in route for name in values):
                url = filled_in(route, others | values)
                yield url, viewer.client.get(f"/{url}")
                if api_view and url.endswith("/hint"):
                    for body in {}, {"deeper": True}:
                        yield url, viewer.client.post(f"/{url}", body, "application/json")


def filled_in(route, values):
    return re.sub(rf"<\w+:({'|'.join(values)})>", lambda found: values[found[1]], route)


def copies(viewer, sealed, solver):
    """Other games on the same cards: by number, as pasted, in disguise, and further on."""
    layout = deal(sealed["number"])
    later = play(layout, solver.solve(layout).moves[:12])
    made = [
        viewer.post("games", deal=sealed["number"]),
        viewer.post("games", deal=sealed["number"], difficulty="hard"),
        viewer.post("imports", board=write_board(layout), cells=3),
        viewer.post("imports", board=red_suits_swapped(layout)),
        viewer.post("imports", board=red_suits_swapped(later)),
        *(viewer.post(f"games/{game}/branch", moves=0) for game in sealed["games"].values()),
    ]
    return [each.json()["id"] for each in made if each.status_code == 201]


def test_nobody_gets_the_solvers_help_by_any_route(sealed, solver, stranger, host):
    passer_by = Rest.guest()
    others = copies(passer_by, sealed, solver)
    assert len(others) >= 5
    for viewer in stranger, passer_by, host, *list(sealed["games"])[:2]:
        own = others if viewer in (stranger, passer_by) else copies(viewer, sealed, solver)
        asked = answers(viewer, sealed, *sealed["games"].values(), *own)
        assert [url for url, got in asked if SOLVERS_WORDS.search(got.content)] == []
    for game in others:
        assert refusal(passer_by.post(f"games/{game}/hint")) == (403, "no_assistance")
        assert passer_by.get(f"games/{game}").json()["hints"] == 0
    assert not Review.objects.exists()


def test_among_strangers_the_number_exports_and_other_games_wait_too(sealed):
    (winner, won), (quitter, given_up), _ = sealed["games"].items()
    is_withheld = sealed["kind"] in ("daily", "portal")
    assert quitter.get(f"games/{given_up}/replay").status_code == 200
    statuses = [
        quitter.get(f"games/{path}").status_code for path in (won, f"{given_up}/export.txt")
    ]
    assert statuses == [403 if is_withheld else 200] * 2
    branch = quitter.post(f"games/{given_up}/branch", moves=0)
    assert branch.status_code == (403 if is_withheld else 201)
    assert quitter.post(f"games/{given_up}/restart").status_code == (409 if is_withheld else 201)
    number = re.compile(f"{sealed['number']}|{sealed['number']:,}".encode())
    asked = {**sealed, "number": 1}
    told = [url for url, got in answers(winner, asked, won) if number.search(got.content)]
    assert bool(told) != is_withheld
    assert quitter.get(f"contests/{sealed['id']}").json()["sealed"]


def test_the_seal_outlasts_the_close_until_the_last_attempt_ends(sealed, clock):
    (winner, won), _, (playing, unfinished) = sealed["games"].items()
    if sealed["kind"] != "race":
        clock.move_to(Contest.objects.get(pk=sealed["id"]).closes_at + timedelta(minutes=1))
    assert refusal(winner.get(f"games/{won}/review")) == (403, "no_assistance")
    playing.command(playing.get(f"games/{unfinished}").json(), "abandon")
    assert winner.get(f"games/{won}/review").status_code == 202
    assert winner.get(f"games/{won}").json()["deal"] == sealed["number"]
    assert winner.get(f"deals/{sealed['number']}").json()["winnable"]


def test_only_the_host_closes_it_early_which_ends_every_attempt(sealed, host):
    (winner, won), _, (playing, unfinished) = sealed["games"].items()
    path = f"contests/{sealed['id']}/close"
    assert refusal(winner.post(path)) == (403, "not_the_host")
    if sealed["kind"] == "daily":
        return
    first, again = (host.post(path).json() for _ in range(2))
    assert (first["status"], first["sealed"], first["deal"]) == ("closed", False, sealed["number"])
    assert again == first
    assert playing.get(f"games/{unfinished}").json()["forced"] == "out_of_time"
    assert winner.get(f"games/{won}/review").status_code == 202
    assert refusal(Rest.guest().post(f"contests/{sealed['id']}/attempt")) == (409, "contest_closed")


def test_games_of_a_sealed_deal_are_not_listed_until_it_is_over(host, guest, client):
    contest = host.post("contests").json()["id"]
    number = Contest.objects.get(pk=contest).deal
    over, unfinished = (guest.play(guest.post("games", deal=number).json(), ["1a"]) for _ in "12")
    guest.command(over, "abandon")

    def listed():
        pages = client.get("/games/", headers={"Host": "localhost"}), guest.get("live")
        return [
            game["id"] in page.text for game, page in zip((over, unfinished), pages, strict=True)
        ]

    assert listed() == [False, False]
    host.post(f"contests/{contest}/close")
    assert listed() == [True, True]


@pytest.mark.parametrize("ending", ["by its entrants", "by its deadline", "early"])
def test_lists_leave_out_a_deal_for_exactly_as_long_as_it_is_sealed(sealed, clock, ending):
    *_, (playing, unfinished) = sealed["games"].items()
    stored = Contest.objects.filter(pk=sealed["id"])

    def seal():
        return is_sealed(stored.get()), sealed_deals().filter(deal=sealed["number"]).exists()

    assert seal() == (True, True)
    if ending == "early":
        stored.update(closed_early=True, closes_at=timezone.now())
    elif sealed["kind"] != "race":
        clock.move_to(stored.get().closes_at)
    assert seal() == (True, True)
    if ending == "by its deadline":
        clock.move_to(deadline_of(stored.get()))
    else:
        playing.command(playing.get(f"games/{unfinished}").json(), "abandon")
    assert seal() == (False, False)


def test_a_race_is_sealed_from_its_lobby_until_it_stops_waiting_for_its_racers(host, guest, clock):
    race = host.post("contests", kind="race").json()["id"]

    def seal():
        return host.get(f"contests/{race}").json()["sealed"], sealed_deals().exists()

    assert seal() == (True, True)
    for racer in host, guest:
        racer.post(f"races/{race}/seat", ready=True)
    for seconds, expected in (0, True), (6, True), (300, False):
        clock.shift(seconds)
        assert seal() == (expected, expected)


@pytest.mark.parametrize("where", ["ladder", "contest"])
def test_an_all_but_won_position_is_sealed_only_while_an_attempt_is_near_it(
    where, host, guest, solver, monkeypatch
):
    number = 7654321987
    monkeypatch.setattr("contests.ladder.stock.draw_now", lambda *_: number)
    monkeypatch.setattr("contests.hosting._draw", lambda *_: number)
    contest = where == "contest" and host.post("contests", difficulty="easy").json()["id"]
    attempt = host.post(f"contests/{contest}/attempt" if contest else "ladder/4/game").json()
    line = solver.solve(deal(number)).moves
    moves = next(line[:n] for n in range(len(line)) if links_left(play(deal(number), line[:n])) < 5)
    pasted = guest.post("imports", board=write_board(play(deal(number), moves))).json()["id"]
    assert guest.post(f"games/{pasted}/hint").json()["verdict"] == "winning"
    assert not play_at_once(attempt["id"], moves).outcome
    assert refusal(guest.post(f"games/{pasted}/hint")) == (403, "no_assistance")


def test_a_chosen_deal_is_never_sealed(contest, guest):
    game = guest.post("games", deal=1).json()
    assert guest.post(f"games/{game['id']}/hint").json()["verdict"] == "winning"
    assert not guest.get(f"contests/{contest}").json()["sealed"]


def test_a_curator_cannot_have_it_verified(host, clock):
    number = Contest.objects.get(pk=host.post("contests").json()["id"]).deal
    RatedDeal.objects.create(number=number)
    assert not do_some_work()
    clock.shift(timedelta(days=8))
    while do_some_work():
        pass
    assert (bool(RatedDeal.objects.get().line), SealMark.objects.count()) == (True, 0)


def test_lost_marks_are_found_by_verify_and_made_again(host):
    host.post("contests")
    before = set(SealMark.objects.values_list("mark", "deal"))
    SealMark.objects.all().delete()
    with pytest.raises(CommandError, match="wrong: 1"):
        call_command("verify")
    call_command("rebuild")
    assert set(SealMark.objects.values_list("mark", "deal")) == before != set()


def test_every_position_of_a_win_is_known_in_any_disguise_and_no_other_deal_is(solver):
    seeded = random.Random(12)
    for number in range(1, 41):
        layout, other = deal(number), deal(number + 1000)
        line = solver.solve(layout).moves
        for board in accumulate(line, lambda at, move: play(at, [move]), initial=layout):
            unmoved = sum(len(cards) - top_run(cards) for cards in board.columns)
            copy = disguised(board, seeded)
            if unmoved >= 2 and top_runs_survive(board, copy):
                assert comes_from(copy, layout)
                assert len(marks(copy) & marks(layout)) >= marks_in_common(copy)
            assert unmoved < 4 or not comes_from(copy, other)


def top_runs_survive(board, copy):
    """A renaming that mixes the colours makes another game, unless enough of the deal is left."""
    lengths = [sorted(map(top_run, each.columns)) for each in (board, copy)]
    return lengths[0] == lengths[1] or sum(len(c) - top_run(c) for c in board.columns) >= 7


def test_a_board_with_a_few_cards_swapped_is_still_known():
    layout = deal(617)
    columns = [list(cards) for cards in play(layout, [next(legal_steps(layout)).text]).columns]
    columns[1][0], columns[2][0] = columns[2][0], columns[1][0]
    columns[3][2], columns[4][3] = columns[4][3], columns[3][2]
    assert comes_from(Board(tuple(map(tuple, columns)), ()), layout)
