from games.rules.cards import card_name
from tests.browser.listener import Listener
from tests.browser.positions import BLOCKING
from tests.browser.tab import line_from
from tests.support.fc_solve import solution_of

# The rest are typed, which takes a fifth of the keys.
MOVES_BY_CURSOR = 8


def place_name(pile):
    return "home" if pile == "h" else f"column {pile}" if pile.isdigit() else f"cell {pile.upper()}"


def go_to(player, pile):
    name = "foundation" if pile == "h" else place_name(pile)
    while pile.isdigit() != ("column" in player.focus()):
        player.press("ArrowDown")
    player.press_until("ArrowRight", name)


def test_a_deal_is_won_by_ear(tab):
    player = Listener(tab.open("/deal/617"))
    layout = player.opening_layout()
    *line, (last, _, _) = line_from(layout, solution_of(layout))
    player.press("Tab")
    player.press_until("Tab", "column 1")
    for number, (move, card, _) in enumerate(line):
        source, target = move[:2]
        if number < MOVES_BY_CURSOR:
            go_to(player, source)
            player.press_until("ArrowUp", card_name(card))
            player.press("Enter")
            assert place_name(target) in player.heard().partition("picked up. Can go to")[2]
            go_to(player, target)
            player.press("Enter")
        else:
            player.type(move)
            if not player.heard().lower().startswith(card_name(card)):
                player.press("Enter")
        said = player.heard().split(".")[0]
        assert said.lower().startswith(card_name(card))
        assert said.endswith(f" to {place_name(target)}")
        assert player.focus()
    player.type(last)
    player.eventually(lambda: player.heard().startswith("Won in"), True)
    assert player.focus() == "You won!"
    player.press_until("Tab", "New Deal")
    player.press("Enter")
    player.eventually(lambda: player.heard().startswith("Deal #"), True)
    assert "column" in player.focus() or "cell" in player.focus()


def test_the_focus_survives_an_undo_a_pause_a_block_and_every_dialog(tab):
    player = Listener(tab.open("/deal/1"))
    player.press("1", "a", "Control+z")
    assert player.heard() == "Undone. Six of spades to column 1."
    start = player.focus()
    assert start == "six of spades, column 1"
    for there, back in ("?", "Escape"), ("p", "Enter"), ("i", "Escape"):
        player.press(there)
        assert player.focus()
        player.press(back)
        player.eventually(player.focus, start)

    player.type(*BLOCKING)
    player.eventually(lambda: player.heard().startswith("No moves are left. Undo"), True)
    player.press_until("Tab", "Undo")
    player.press("Enter")
    assert "column" in player.focus()

    for opener in "Menu", "Settings", "Records", "Share", "Deal #1":
        player.press_until("Shift+Tab", opener)
        player.press("Enter")
        player.eventually(lambda: "Close" in player.buttons(), True)
        assert player.focus()
        player.press("Escape")
        assert opener in player.focus()
