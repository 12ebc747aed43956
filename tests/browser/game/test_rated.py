"""Rated play, from the picker to the question after the game."""

from playwright.sync_api import expect

from tests.browser.tab import winning_moves
from tests.support.fc_solve import solution

PUBLISH = """
from curation.models import Collection
from curation.models import RatedDeal
from curation import editing
for number, line in {lines!r}.items():
    known = dict(verdict="solved", rating=30, line=" ".join(line), par=len(line))
    RatedDeal.objects.update_or_create(number=number, defaults=known)
draft = Collection.objects.create(difficulty="relaxed")
editing.set_deals(draft, list({lines!r}))
editing.publish(draft, None)
"""

RETIRE = """
from curation.models import Collection
from curation import editing
editing.retire(Collection.objects.get(difficulty="relaxed", status="published"), None)
"""


def curate(server, script):
    finished = server.manage("shell", "-c", script)
    assert finished.returncode == 0, finished.stderr


def deal_with(tab, action):
    before = tab.path
    action()
    if tab.page.locator("#give-up-dialog").is_visible():
        tab.give_up()
    tab.eventually(lambda: tab.path != before, True)
    return tab.connected().state()


def new_deal(tab):
    return deal_with(tab, tab.button("New Deal", within=".tools").click)


def pick(tab, difficulty, number=""):
    return deal_with(tab, lambda: tab.choose_deal(number, difficulty))


def win(tab):
    tab.type(*winning_moves(tab.state()["deal"]))
    tab.press("Enter")
    expect(tab.page.get_by_role("heading", name="You won!")).to_be_visible()
    return tab.agreed_state()


def expect_accessible(tab, part):
    tab.expect_accessible(part)


def test_a_rated_win_shows_par_and_progress_and_asks_how_it_was(device):
    tab = device(size=(640, 360), color_scheme="dark").open("/deal/1")
    assert pick(tab, "Relaxed")["difficulty"] == "relaxed"
    expect(tab.page.locator("#score-counter")).to_be_hidden()
    result = f"results/{win(tab)['id']}"

    expect(tab.page.locator("#won-par")).to_have_text(str(tab.api(result)["par"]))
    expect(tab.page.locator("#won-progress")).to_have_text("1 of 100 won")
    expect(tab.page.locator("#won-score")).to_be_hidden()
    expect(tab.button("New Deal", within="#won")).to_be_in_viewport(ratio=1)
    tab.button("Too hard").click()
    tab.button("About right").click()
    tab.eventually(lambda: tab.api(result)["feedback"], "about_right")
    tab.reload()
    expect(tab.page.locator('#won [aria-pressed="true"]')).to_have_text("About right")
    expect_accessible(tab, "#won")

    tab.button("Records").click()
    records = tab.page.locator('.record[data-difficulty="relaxed"]')
    best = records.locator('[data-figure="best_moves"]')
    expect(best).to_have_text(str(tab.state()["moves"]))
    expect(records).not_to_contain_text("score")
    expect_accessible(tab, "#records-dialog")
    tab.press("Escape")
    tab.page.locator(".deal-chooser").click()
    rated = tab.page.get_by_role("group", name="Rated deals")
    expect(rated.locator(".progress")).to_have_text(["1 of 100 won", *["0 of 100 won"] * 2])
    expect_accessible(tab, "#deal-dialog")


def test_new_deal_does_not_repeat_and_asks_only_about_a_game_that_was_played(tab):
    question = tab.page.locator("#parting-feedback")
    games = [pick(tab.open("/deal/1"), "Standard"), new_deal(tab)]
    expect(question).to_be_hidden()

    tab.type("1a")
    games.append(new_deal(tab))
    expect(question).to_contain_text(f"How was deal #{games[1]['deal']}?")
    expect_accessible(tab, "#dock")
    tab.button("Too easy").click()
    expect(question).to_be_hidden()
    assert tab.api(f"results/{games[1]['id']}")["feedback"] == "too_easy"

    tab.type("1a")
    pick(tab, "Challenge")
    expect(question).to_be_visible()
    tab.type("1a")
    expect(question).to_be_hidden()
    assert len({game["deal"] for game in games} & {*tab.api("collections/standard")["deals"]}) == 3


def test_an_unrated_number_is_labelled_and_new_deal_leads_back(tab):
    chooser = tab.page.locator(".deal-chooser")
    pick(tab.open("/deal/1"), "Challenge", "11982")
    expect(tab.message).to_contain_text("not in the collection")
    tab.reload()
    expect(chooser).to_have_text("Deal #11982 Easy Unrated")
    expect_accessible(tab, ".bar")
    assert new_deal(tab)["difficulty"] == "challenge"
    expect(chooser).not_to_contain_text("Unrated")

    tab.open("/deal/11982?difficulty=standard")
    expect(chooser).to_contain_text("Unrated")
    assert new_deal(tab)["difficulty"] == "standard"


def test_a_retired_collection_is_labelled_and_its_open_game_goes_on(start_server, device):
    server = start_server()
    curate(server, PUBLISH.format(lines={617: solution(617)}))
    tab = device(server.url, faulty_network=True).open("/deal/617?difficulty=relaxed")
    chooser = tab.page.locator(".deal-chooser")
    expect(chooser).to_have_text("Deal #617 Relaxed")

    curate(server, RETIRE)
    chooser.click()
    expect(tab.page.locator("#progress-relaxed")).to_have_text("No deals yet")
    expect(chooser).to_have_text("Deal #617 Relaxed Retired collection")
    won = win(tab.reload())
    assert (won["difficulty"], won["moves"]) == ("relaxed", len(solution(617)))
    expect(tab.page.locator("#won-tag")).to_have_text("Retired collection")
    expect(tab.page.locator("#par-praise")).to_have_text("Matched")

    tab.open_banner_extras()
    deal_with(tab, tab.button("Play again").click)
    expect(chooser).to_have_text("Deal #617 Easy Unrated, retired")
