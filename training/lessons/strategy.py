"""The second course teaches strategy, on positions from numbered deals."""

from training.lessons.lesson import Course, FromDeal, Goal, Lesson

LESSONS = (
    Lesson(
        slug="reading-a-deal",
        title="Read the deal",
        teaching=(
            "Before your first move, find all four aces. For each card on top of one, look for a "
            "place in another column. The cheapest ace is the one whose cards all have places, "
            "however deep it lies."
        ),
        task="Send an ace home without using a cell.",
        position=FromDeal(528),
        goal=Goal(cards_home=1, spare_cells=4),
        solution=(
            (
                "67",
                "The three cards on the ace of clubs all have places. The first, a red 9, fits "
                "on a black 10.",
            ),
            ("64", "The black queen fits on a red king, and makes a place for the jack."),
            ("64", "The red jack follows the queen."),
            ("6h", "The ace of clubs is uncovered, and it cost no cell."),
        ),
        reminder="Look for an ace whose covering cards fit on other columns.",
        detours={
            "2a": (
                "The ace of spades is the nearest, but no black 9 is free for the 8 of diamonds, "
                "so it cost a cell. Undo, and look for an ace that costs none."
            ),
        },
        praise=(
            "An ace is home and all four cells are empty. In each new deal, price every ace in "
            "cells before you move."
        ),
        theme="dig-out",
    ),
    Lesson(
        slug="cost-of-a-cell",
        title="What a cell costs",
        teaching=(
            "A cell is a loan. A card goes in at any time, but comes out only when it has a "
            "place. Before you fill your last cell, name the move that will empty one."
        ),
        scene="You have one empty cell, and several low cards are in reach.",
        task="Send a card home, and end with a cell empty.",
        position=FromDeal(74, "7h 63 6a 43 6b 6h 5c"),
        goal=Goal(cards_home=3, empty_cells=1),
        solution=(
            (
                "8d",
                "The parked 8 of spades needs a red 9, and one lies under the king of hearts. "
                "Parking him will pay the cell back.",
            ),
            ("85", "The red 9 fits on a black 10, and it covers an ace."),
            ("8h", "The ace of diamonds is uncovered."),
            ("b5", "Now repay the loan: the 8 of spades has its red 9."),
        ),
        reminder="Ask what each parked card is waiting for.",
        detours={
            "1d": (
                "That frees the 2 of hearts, but the cells are full and no parked card has a "
                "place. The game cannot be won from here. Undo, and ask what the parked cards need."
            ),
        },
        praise=(
            "Another card is home, you have a cell in hand, and the game can still be won. Judge a "
            "plan by the cells that are empty at its end."
        ),
        theme="last-cell",
    ),
    Lesson(
        slug="digging",
        title="Dig before you build",
        teaching=(
            "A move that fits is not always a good move. Each card that you add to a column is "
            "one more to lift off the low cards in it. Choose the column to dig, and build "
            "elsewhere."
        ),
        scene="The 2 of clubs is in a cell, waiting for its ace.",
        task="Send the 2 of clubs home, and end with a cell empty.",
        position=FromDeal(795, "28 1a 2b 8c b8 1b"),
        goal=Goal(home=("2C",), empty_cells=1),
        solution=(
            (
                "1d",
                "The ace of clubs is under 3 cards, and only the 3 of clubs has no place. Lend "
                "it the cell, since the 2 will leave another.",
            ),
            ("12", "The red 2 fits on a black 3 in another column."),
            ("18", "The red 7 fits on a black 8."),
            ("1h", "The ace of clubs is uncovered."),
            ("bh", "The 2 follows its ace, and gives a cell back."),
        ),
        reminder="Find a place for each card on the ace of clubs.",
        detours={
            "31": (
                "It fits, but the ace of clubs is now under 4 cards, with one cell to dig it "
                "out. The game cannot be won from here. Undo, and take cards off that column."
            ),
        },
        praise=(
            "Two clubs are home, and the game can still be won. Before you build on a column, "
            "look at what you are burying."
        ),
        theme="false-fit",
    ),
    Lesson(
        slug="two-parents",
        title="Use both parents",
        teaching=(
            "A card's parents are the two cards that it fits on. It can cross from one to the "
            "other at no cost. Give a free parent to the card that is most in your way, even one "
            "that looks settled."
        ),
        scene="Both red 10s fit on the jack of clubs.",
        task="Send the 4 of spades home, and end with a cell empty.",
        position=FromDeal(4893, "7h 27 56 2a 4b 5c 5h 2h"),
        goal=Goal(home=("4S",), empty_cells=1),
        solution=(
            (
                "65",
                "The 10 of diamonds looks settled, but it and its jack cover the 3 of spades. "
                "Move it to its other parent.",
            ),
            ("6d", "Only the jack is left on the 3, so one cell is enough."),
            ("6h", "The 3 of spades is uncovered."),
            ("ah", "The 4 follows from its cell, which is empty again."),
        ),
        reminder="A card that lies on one parent can still move to the other.",
        detours={
            "45": (
                "The 10 of hearts took the only free black jack, and cannot go back. The 3 of "
                "spades is still under 2 cards. The game cannot be won from here. Undo, and try "
                "the other 10."
            ),
        },
        praise=(
            "The 4 is home, and the game can still be won. When two cards want one parent, ask "
            "what each would uncover."
        ),
        theme="false-fit",
    ),
    Lesson(
        slug="earning-a-column",
        title="Earn a column",
        teaching=(
            "An empty column beats a cell: it can hold a whole run, and it doubles the run limit. "
            "Pick a short column, find a place for each of its cards, and add nothing that "
            "cannot leave with them."
        ),
        scene="The shortest column has only two cards.",
        task="Empty a column, and end with a cell empty too.",
        position=FromDeal(1711, "8h 3a 26 78 6b 57 3c 3h 53 31 b6 73 3b 5d 5h b7"),
        goal=Goal(empty_columns=1, empty_cells=1),
        solution=(
            (
                "73",
                "The 8 of spades needs a red 9, and the 6 of clubs a red 7. Both lie under the 6 "
                "of spades, so move that first.",
            ),
            ("75", "The 7 of hearts covers the red 9. It can ride on the 8 of spades."),
            ("57", "With one empty cell, the 8 and 7 move together to the 9."),
            ("57", "The 6 of clubs is the last card in its column, and fits on the 7."),
        ),
        reminder="Ask what each card of the shortest column needs.",
        detours={
            "35": (
                "That 7 fits, but it uncovers no red 9 for the 8, and takes the place of the 7 "
                "that would. The game cannot be won from here. Undo, and dig for the other red 7."
            ),
        },
        praise=(
            "You have a column and a cell, and the game can still be won. Early in a deal, "
            "choose the column that you mean to empty."
        ),
        theme="empty-a-column",
    ),
    Lesson(
        slug="spending-a-column",
        title="Spend a column well",
        teaching=(
            "A king in an empty column tends to stay until the end, since he fits on no card. "
            "First look for a use that gives you a column or a cell back."
        ),
        scene="The cells are full, and one column is empty.",
        task="Send the 2 of diamonds home, and end with a column empty.",
        position=FromDeal(1364, "3a 37 51 52 3b 3h 3h 3h 2c 2h 34 53 48 4d a4 3a"),
        goal=Goal(home=("2D",), empty_columns=1),
        solution=(
            (
                "53",
                "The two cards under the 4 of diamonds can both go home. Spend the column on "
                "that 4, and you get another column.",
            ),
            ("5h", "The ace of diamonds is uncovered."),
            ("5h", "The 4 of hearts is uncovered, and is the last card in its column."),
            ("bh", "The parked 2 of diamonds can follow its ace."),
        ),
        reminder="An empty column takes any card. Which one would pay you back?",
        detours={
            "23": (
                "The king took the column, and uncovered only a queen with no place to go. The "
                "game cannot be won from here. Undo, and look for a column to clear."
            ),
        },
        praise=(
            "The 2 is home, you have a column, and the game can still be won. Before you fill a "
            "column, count what it buys."
        ),
        theme="spend-a-column",
    ),
    Lesson(
        slug="not-home-yet",
        title="When not to go home",
        teaching=(
            "A card at home cannot hold another. Aces and 2s are always safe to send. Before you "
            "send a higher card, ask whether a card that fits on it still needs it."
        ),
        scene="The cells are full, and the 3 of clubs is free to go home.",
        task="Send the 3 of clubs and the 2 of hearts home.",
        position=FromDeal(1070, "2h 7h 17 78 1a a2 56 87 18 7a 7b 7c 7h 1h 21 1d"),
        goal=Goal(home=("3C", "2H")),
        solution=(
            ("d1", "The parked 2 of hearts needs a black 3. Use the 3 before you send it home."),
            ("7d", "Spend the cell that you gained on the 10, which covers an ace."),
            ("7h", "The ace of hearts is uncovered."),
            ("1h", "The 2 of hearts is free to go home, and needs the 3 no longer."),
            ("1h", "The 3 of clubs is free to go home, now that its work is done."),
        ),
        reminder="Look for a parked card that fits on a column.",
        detours={
            "1h": (
                "The 3 is home, but it was the only place for the parked 2 of hearts. The game "
                "cannot be won from here. Undo, and let the 3 hold the 2 first."
            ),
        },
        praise=(
            "Both are home, and the game can still be won. A card is always safe to send once "
            "both cards that fit on it are home."
        ),
        theme="too-early-home",
    ),
    Lesson(
        slug="run-first",
        title="Move the run first",
        teaching=(
            "Each card that you park lowers the run limit. When a plan needs both a run and some "
            "cells, the order matters: move the run while the cells are still empty."
        ),
        scene="The ace of diamonds is under 2 cards, and the run limit is 3.",
        task="Send the ace of diamonds home, and end with a cell empty.",
        position=FromDeal(891, "34 5a 5h 1b b4 54 65 57 2b 2h 1c 1d 1h 51 56 b5 3b 83 58 c5 d5"),
        goal=Goal(home=("AD",), empty_cells=1),
        solution=(
            (
                "75",
                "The parked queen needs the king under the 9, 8 and 7. That run takes both "
                "empty cells to move, so move it now.",
            ),
            ("b7", "The king of spades is ready for the parked queen."),
            ("2b", "With three cells empty you can dig. Park the 5 of spades."),
            ("2c", "Park the king of hearts, and you still have a cell."),
            ("2h", "The ace of diamonds is uncovered."),
        ),
        reminder="Look for a run that can move now, but could not with a cell fewer.",
        detours={
            "2c": (
                "Now the limit is 2, so the 9, 8 and 7 cannot move off the king that the parked "
                "queen needs. The game cannot be won from here. Undo, and move the run first."
            ),
        },
        praise=(
            "The ace is home, and the game can still be won. Before you park a card, look for a "
            "run that needs that cell to move."
        ),
        theme="run-limit",
    ),
    Lesson(
        slug="few-cells",
        title="Plan a round trip",
        teaching=(
            "This game has only two cells, so plan in round trips: cards go into the cells, a "
            "low card goes home, and the cards come out again. See the whole trip before you "
            "start."
        ),
        scene="Three aces are each under 2 cards.",
        task="Send an ace home, and end with both cells empty.",
        position=FromDeal(1356, "48", cells=2),
        goal=Goal(cards_home=1, empty_cells=2),
        solution=(
            (
                "8a",
                "The 6 and 7 on the ace of clubs can come back to the 8 of hearts, deeper in "
                "the same column. Park the 6.",
            ),
            ("8b", "Park the 7 of clubs too. You know its way back."),
            ("8h", "The ace of clubs is uncovered."),
            ("86", "The black 6 fits on a red 7, and it covers the 8 that you need."),
            ("b8", "The 7 of clubs comes back, on the red 8."),
            ("a8", "The 6 of diamonds follows the 7, and ends the trip."),
        ),
        reminder="Look under each ace for a card that the parked cards could come back to.",
        detours={
            "2a": (
                "That heads for the ace of diamonds, but no red 10 is free for the 9 to come "
                "back to. The game cannot be won from here. Undo, and try another ace."
            ),
        },
        praise=(
            "An ace is home, both cells are empty, and the game can still be won. Round trips "
            "help with four cells too."
        ),
        theme="look-ahead",
    ),
)

STRATEGY = Course(
    key="strategy",
    title="Strategy",
    summary=(
        "Each of these positions comes from a real deal, and has a tempting move that is wrong. "
        "A task counts only if the game can still be won."
    ),
    lessons=LESSONS,
)
