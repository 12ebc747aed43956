import json
from itertools import accumulate

import pytest
from playwright.sync_api import expect

from games.rules.deals import deal
from games.rules.moves import play
from tests.browser.replays import PlayedGame, expect_place, new_game_after, replaying, watch
from tests.browser.tab import READ_BOARD, winning_moves
from tests.support.client import Player

EVERY_BOARD = f"""() => {{
  const read = {READ_BOARD}, next = document.getElementById("next"), boards = [read()];
  while (next.ariaDisabled === "false") {{
    next.click();
    boards.push(read());
  }}
  return boards;
}}"""


@pytest.fixture(scope="module")
def winding(server):
    """Deal 1, won after two detours. In the first, auto-play takes two aces and a two home."""
    game = PlayedGame(server, 1).play("6a").play("6b", auto=True)
    assert game.states[-1]["moves"] == 5
    game.send("pause").send("resume").send("undo").send("redo").play("1c").send("undo", turns=3)
    game.send("redo").send("undo")
    first, second, *rest = winning_moves(1)
    game.play(f"{first} {second}").send("undo").send("redo").play(" ".join(rest))
    assert game.states[-1]["status"] == "won"
    return game


def boards_along(layout, moves):
    boards = accumulate(moves, lambda board, move: play(board, [move]), initial=layout)
    return [json.loads(json.dumps(board.as_json())) for board in boards]


def test_every_step_shows_what_the_player_saw(tab, winding):
    shown = watch(tab, f"{winding.path}?step=0").page.evaluate(EVERY_BOARD)

    events = winding.player.http.get(f"games/{winding.id}/export.json").json()["events"]
    changes = list(accumulate(each["type"] in ("moved", "undone", "redone") for each in events))
    assert len(shown) == changes[-1] + 1
    for state in winding.states:
        assert shown[changes[state["version"] - 1]] == state["board"], state["version"]


def test_the_line_alone_leaves_out_the_detours(tab, winding):
    shown = watch(tab, winding.path).page.evaluate(EVERY_BOARD)

    line = [move for turn in winding.player.state(winding.id)["line"] for move in turn]
    assert shown == boards_along(deal(1), line)
    for state in winding.states[-len(winning_moves(1)) :]:
        assert shown[state["moves"]] == state["board"]


def test_buttons_slider_list_and_keys_move_the_playhead(tab, winding):
    moves = winding.states[-1]["moves"]
    watch(tab, winding.path).button("To the end").click()
    expect_place(tab, f"Move {moves} of {moves}")
    expect(tab.button("Play from here")).to_be_disabled()
    tab.button("Step back").click()
    expect_place(tab, f"Move {moves - 1} of")
    tab.page.get_by_role("slider").fill("40")
    tab.page.locator('#move-list [aria-posinset="43"] button').click()
    expect_place(tab, "Move 42 of")
    assert tab.page.locator("#move-list li").count() < 40

    tab.press("Shift+ArrowLeft", "ArrowRight")
    expect_place(tab, "Move 33 of")
    board = tab.board()
    tab.press("d")
    expect_place(tab, "Step")
    assert tab.board() == board
    tab.press("Home", "ArrowRight", "ArrowRight")
    expect(tab.page.locator("#caption")).to_contain_text("In a detour")
    tab.press("d")
    expect_place(tab, "Move 0 of")


def test_playback_keeps_the_chosen_pace(tab, server):
    def stops_after(milliseconds):
        tab.page.clock.run_for(milliseconds)
        return int(tab.page.get_by_role("slider").input_value())

    start = {"type": "dealt", "at": "2026-01-01T10:00:00Z", "deal": 1, "layout": deal(1).as_json()}
    moved = [
        {"type": "moved", "at": f"2026-01-01T10:00:{second:02}Z", "move": move}
        for second, move in [(5, "1a"), (25, "1b"), (26, "1c")]
    ]
    export = json.dumps({"events": [start, *moved]})
    game = Player(server).http.post("imports", json={"board": export}).json()["id"]
    tab.page.clock.install(time=0)
    watch(tab, f"/games/{game}/replay").page.clock.pause_at(3600)

    tab.press("Space")
    assert stops_after(900) == 1
    tab.press("k")
    assert stops_after(5000) == 1
    tab.press("r", "+", "Space")
    assert stops_after(9900) == 1
    expect(tab.page.locator("#clock")).to_have_text("0:24")
    assert stops_after(200) == 2
    assert stops_after(600) == 3
    expect(tab.button("Play")).to_be_visible()


def test_a_link_opens_at_its_move_and_the_exports_download(tab, winding):
    watch(tab, f"{winding.path}?step=6").press("ArrowRight")
    tab.button("Share").click()
    other = watch(tab.another(), tab.page.get_by_label("Link to this move").input_value())
    expect_place(other, "Step 7 of")
    assert other.board() == tab.board()
    expect_place(watch(other, f"{winding.path}?move=nonsense"), "Move 0 of")

    with tab.page.expect_download() as download:
        tab.page.get_by_role("link", name="Moves as text").click()
    assert download.value.suggested_filename == f"freecell-{winding.id}.txt"


@pytest.mark.parametrize("place", ["move=12", "step=8"], ids=["on the line", "in a detour"])
def test_play_from_here_starts_an_unranked_game(tab, winding, place):
    board = watch(tab, f"{winding.path}?{place}").board()
    state = new_game_after(tab, "Play from here")
    assert (state["board"], state["yours"], state["score"]) == (board, True, None)


def test_a_pasted_board_has_an_even_pace_and_can_be_played_from_a_detour(tab, server):
    layout = play(deal(1, 3), ["6a", "6b", "6h"])
    moves = [{"type": "moved", "move": "bh"}, {"type": "undone"}]
    events = [{"type": "dealt", "layout": layout.as_json()}, *moves]
    export = json.dumps({"events": [each | {"at": "2026-01-01T10:00:00Z"} for each in events]})
    game = Player(server).http.post("imports", json={"board": export}).json()["id"]

    watch(tab, f"/games/{game}/replay?step=1")
    expect(tab.page.get_by_label("Real pace")).to_be_disabled()
    assert new_game_after(tab, "Play from here")["board"] == boards_along(layout, ["bh"])[-1]


def test_a_watcher_is_led_to_the_replay_and_the_winner_is_offered_it(device):
    winner = device().open("/deal/617")
    watcher = device().open(winner.path)
    winner.type(*winning_moves(617))
    winner.press("Enter")
    expect(replaying(watcher).page.locator("#outcome")).to_contain_text("A guest won in")

    winner.page.get_by_role("link", name="Replay").click()
    replaying(winner).page.get_by_role("link", name="Your result").click()
    winner.connected().expect_win()
    winner.open_banner_extras()
    winner.page.get_by_role("link", name="Review").click()
    expect(winner.page.get_by_role("heading", name="No losing move")).to_be_visible()


def test_a_private_game_has_no_replay_page(server):
    game = PlayedGame(server, 1).play("1a").send("abandon")
    game.player.http.patch("preferences", json={"private_games": True}).raise_for_status()
    stranger = Player(server).http
    for path in game.path, f"{game.path}/replay":
        assert stranger.get(server.url + path).status_code == 403
