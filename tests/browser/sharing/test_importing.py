import json

from playwright.sync_api import expect

from games.rules.deals import deal
from tests.support.fc_solve import solution
from tests.support.pastes import MID_GAME


def paste(tab, text, cells=""):
    tab.page.goto("/import")
    tab.page.get_by_label("Board or solution").fill(text)
    tab.page.get_by_label("Free cells", exact=True).select_option(cells)
    tab.button("Import").click()


def follow(tab, name):
    tab.page.get_by_role("link", name=name).click()
    return tab.connected()


def test_a_stuck_player_gets_a_hint_in_two_taps(device):
    tab = device(size=(375, 667))
    paste(tab, MID_GAME)
    follow(tab, "Ask Curio")
    expect(tab.page.locator("#curio")).to_have_attribute("data-mood", "winning")
    assert tab.agreed_state()["board"]["cells"] == ["6H", "3D", None, None]
    expect(tab.page).to_have_title("Pasted board · FreeCell")
    expect(tab.page.locator("#deal-tag")).to_have_text("Unranked")
    expect(tab.page.locator("#score-counter")).to_be_hidden()
    tab.button("Share").click()
    expect(tab.page.locator("#game-link")).to_be_visible()
    expect(tab.page.locator("#deal-link")).to_be_hidden()


def test_a_solution_in_a_file_becomes_a_won_game(tab, tmp_path):
    file = tmp_path / "solution.txt"
    file.write_text(" ".join(solution(617)), encoding="utf-16")
    tab.page.goto("/import")
    tab.page.get_by_label("Or choose a file").set_input_files(file)
    expect(tab.page.get_by_label("Board or solution")).not_to_have_value("")
    tab.page.get_by_label("Deal number").fill("617")
    tab.button("Import").click()
    expect(tab.page.locator("#outcome")).to_contain_text("It wins in")
    expect(tab.page.locator("#reading")).to_contain_text("Every move is written")
    expect(tab.page.locator("#ask-curio")).to_be_hidden()
    replay = tab.page.get_by_role("link", name="Watch the replay").get_attribute("href")
    tab.open(replay.removesuffix("/replay")).expect_status("won")
    expect(tab.page.locator("#won .facts")).to_have_text("Deal #617 · 4 free cells Unranked")


def test_a_bad_paste_names_its_line_and_is_kept(device):
    tab, text = device(faulty_network=True), "#1\n6a 6b\n12"
    paste(tab, text)
    expect(tab.page.get_by_role("alert")).to_contain_text("Line 3")
    huge = {"name": "huge.txt", "mimeType": "text/plain", "buffer": b"x" * 2_000_001}
    tab.page.get_by_label("Or choose a file").set_input_files(huge)
    expect(tab.page.get_by_role("alert")).to_have_text("huge.txt is too large. The limit is 2 MB.")
    expect(tab.page.get_by_label("Board or solution")).to_have_value(text)


def test_what_was_understood_shows_before_any_game_is_made(device):
    tab = device(faulty_network=True)
    tab.page.goto("/import")
    tab.page.get_by_label("Board or solution").fill("My <b>best</b> try\n#1 3 free cells\n6a 6b")
    expect(tab.page.locator("#preview-title")).to_have_text("Deal #1, 3 free cells")
    expect(tab.page.locator("#outcome")).to_contain_text("After 2 moves")
    expect(tab.page.locator("#titles")).to_contain_text("My <b>best</b> try")
    assert tab.board() == json.loads(json.dumps(deal(1, 3).as_json()))
    tab.page.get_by_label("Board or solution").fill("#1\n6a 6z")
    expect(tab.page.get_by_role("alert")).to_contain_text("Line 2")
    expect(tab.page.locator("#preview")).to_be_hidden()
    assert tab.page.request.get("/api/v1/games").status == 401


def test_a_double_click_makes_one_game_and_back_keeps_it_and_the_text(tab):
    tab.page.goto("/import")
    tab.page.get_by_label("Board or solution").fill("#1 6a")
    tab.button("Import").dblclick(delay=60)
    game = follow(tab, "Play on").path
    tab.page.go_back()
    expect(tab.page.get_by_label("Board or solution")).to_have_value("#1 6a")
    expect(tab.page.get_by_role("link", name="Play on")).to_have_attribute("href", game)
    assert len(tab.api("games")["results"]) == 1


def test_a_dropped_file_is_read(tab):
    tab.page.goto("/import")
    dragged = tab.page.evaluate_handle("""() => {
      const dragged = new DataTransfer();
      dragged.items.add(new File(["#1 6a"], "moves.txt"));
      return dragged;
    }""")
    tab.page.dispatch_event("h1", "drop", {"dataTransfer": dragged})
    expect(tab.page.get_by_label("Board or solution")).to_have_value("#1 6a")


def test_every_example_imports(tab):
    tab.page.goto("/import")
    examples = tab.page.locator(".examples pre").all_text_contents()
    assert len(examples) == 3
    for example in examples:
        paste(tab, example)
        expect(tab.page.get_by_role("link", name="Play on")).to_be_visible()


def test_a_game_without_cells_is_a_detour_from_the_chosen_difficulty(tab):
    tab.open("/").choose_deal("2", "Hard")
    expect(tab.page.locator("#deal-name")).to_have_text("Deal #2")
    paste(tab, MID_GAME)
    expect(tab.page.locator("#imported")).to_be_visible()
    paste(tab, "#1", cells="0")
    follow(tab, "Play on")
    assert tab.agreed_state()["board"]["cells"] == []
    tab.card("JD").focus()
    tab.press("ArrowUp")
    expect(tab.pile("C")).to_be_focused()
    tab.page.locator(".deal-chooser").click()
    expect(tab.page.locator("#waiting-games")).to_contain_text("Pasted board · Unranked")
    tab.press("Escape")
    paste(tab, "#1")
    follow(tab, "Play on").button("New Deal", within=".tools").click()
    expect(tab.page.locator("#difficulty-name")).to_have_text("Hard")
    expect(tab.page.locator("#deal-tag")).to_be_empty()


def test_axe_finds_no_violation(device):
    tab = device(size=(375, 667))

    def check():
        tab.expect_accessible_in_both_themes()
        assert tab.page.evaluate("document.documentElement.scrollWidth") == 375

    tab.open("/deal/1").type("6a")
    tab.agreed_state()
    tab.choose_deal("2")
    tab.give_up()
    expect(tab.page.locator("#deal-name")).to_have_text("Deal #2")
    paste(tab, "#1 6a")
    expect(tab.page.locator("#imported")).to_be_visible()
    check()
    tab.page.goto("/games/")
    expect(tab.page.locator("#recent li").first).to_contain_text("Given up by a guest")
    check()
