"""The first course teaches the rules, on small made-up positions."""

from training.lessons.lesson import UNDO, Course, Goal, Lesson

LESSONS = (
    Lesson(
        slug="moving",
        title="Move a card",
        teaching=(
            "The cards lie in eight columns. Only the card at the foot of a column is free to "
            "move. Tap it, then tap where it should go, or drag it there. With keys, use the "
            "arrows and Enter."
        ),
        task="Put the queen of hearts on the king of spades.",
        position="""
            Foundations: C-K D-K H-T S-Q
            : KS
            : KH
            : JH QH
        """,
        goal=Goal(stacked=(("QH", "KS"),)),
        solution=(
            ("31", "A red queen fits on a black king. Choose the queen first, then the king."),
        ),
        reminder="A red queen fits on a black king.",
        detours={
            "3a": (
                "That is a free cell, which comes in a later lesson. Bring the queen from there to "
                "the king of spades."
            ),
            "34": "An empty column takes any card. Now bring the queen to the king of spades.",
        },
        praise="That is a move. Whenever you pick a card up, the places that it can go light up.",
    ),
    Lesson(
        slug="building",
        title="Build down",
        teaching=(
            "A card goes on a card that is one rank higher and of the other colour. Hearts and "
            "diamonds are red; clubs and spades are black. Ranks run down: king, queen, jack, 10,"
            " and so on to 2 and ace."
        ),
        task="On the king of spades, build a queen, a jack and a 10.",
        position="""
            Foundations: C-K D-K H-8 S-8
            : 9S KS
            : 9H QH
            : KH JS
            : QS TH
            : JH TS
        """,
        goal=Goal(stacked=(("QH", "KS"), ("JS", "QH"), ("TH", "JS"))),
        solution=(
            ("21", "The king is black, so he takes a red queen."),
            ("31", "The queen is red, so she takes a black jack."),
            ("41", "The jack is black, so he takes a red 10."),
        ),
        reminder="Look for one rank lower, in the other colour.",
        detours={
            "2a": (
                "The queen of hearts is in a cell, but she needs no parking. She can go straight "
                "to the king of spades."
            ),
        },
        praise=(
            "Black, red, black, red. Building like this keeps cards in order and uncovers the "
            "ones behind."
        ),
    ),
    Lesson(
        slug="foundations",
        title="Send cards home",
        teaching=(
            "The four piles marked with suits are the foundations, or home. Each starts with its "
            "ace and rises to its king. Fill all four and you win. Here only the hearts are left."
        ),
        task="Send the ace, 2 and 3 of hearts home.",
        position="""
            Foundations: C-K D-K H-0 S-K
            : KH QH AH
            : JH TH 3H 2H
            : 9H 8H
            : 7H 6H
            : 5H 4H
        """,
        goal=Goal(home=("3H",)),
        solution=(
            ("1h", "Every foundation starts with its ace."),
            ("2h", "After the ace comes the 2 of the same suit."),
            ("2h", "The 3 is free, and comes after the 2."),
        ),
        reminder="A foundation goes in order: ace, 2, 3.",
        detours={
            "1a": (
                "The ace of hearts is in a cell, where it can wait. The hearts go to the "
                "foundation marked with a heart."
            ),
        },
        praise="Three are home. A double tap, or the F key, sends a card home in one go.",
    ),
    Lesson(
        slug="cells",
        title="Use the free cells",
        teaching=(
            "The four spaces A to D are the free cells. Each holds any one card. Park cards there"
            " to reach the one that you need. From now on the low cards are already home."
        ),
        task="Dig out the 10 of hearts and send it home.",
        position="""
            Foundations: C-9 D-9 H-9 S-9
            : TH KS KC
            : TS KD
            : TC KH
            : TD JH
            : QH
            : JS QD
            : JC QS
            : JD QC
        """,
        goal=Goal(home=("TH",)),
        solution=(
            (
                "1a",
                "Two kings cover the 10 of hearts. A king fits on no card, so park the first "
                "in a cell.",
            ),
            ("1b", "One king is still in the way, and there are cells to spare."),
            ("1h", "The 9 of hearts is home, so the 10 is next."),
        ),
        reminder=(
            "Covering cards move one at a time, each to an empty cell or a place where it fits."
        ),
        detours={
            "2a": (
                "The 10 of hearts is still under 2 cards. Cells are few, so Undo and spend them on "
                "the kings that cover it."
            ),
        },
        praise="The 10 is home. A cell can buy you a buried card. Next, how to get cells back.",
    ),
    Lesson(
        slug="emptying-cells",
        title="Win your cells back",
        teaching=(
            "A card leaves a cell by the usual rules: onto a column where it fits, or home. Empty"
            " cells are your room to move, so clear them whenever you can."
        ),
        task="Empty all four cells.",
        position="""
            Foundations: C-9 D-9 H-9 S-9
            Freecells: JS QH
            : TH KS
            : TS KD
            : TC KH
            : TD JH
            : KC
            : QD JC
            : QS
            : JD QC
        """,
        goal=Goal(empty_cells=4),
        solution=(
            (
                "b1",
                "The jack has no red queen to go on yet. The queen of hearts can go on a "
                "black king.",
            ),
            ("a1", "Now there is a red queen for the black jack."),
        ),
        reminder="One card can make a place for another.",
        detours={
            "1c": (
                "That fills one more cell. Undo, and look for a column where a card from a cell "
                "fits."
            ),
        },
        praise=(
            "All four are free again. Order matters: a queen that leaves her cell can make a place "
            "for a jack."
        ),
    ),
    Lesson(
        slug="runs",
        title="Move a run",
        teaching=(
            "Cards that already go down in alternating colours are a run, and can move together. "
            "Choose the highest card of the run, and the rest come along."
        ),
        task="Move the run off the 10 of clubs, and send that 10 home.",
        position="""
            Foundations: C-9 D-9 H-9 S-9
            : TH KS
            : TC QH JS TD
            : TS KD
            : KH
            : JH
            : JC QD
            : QS JD
            : KC QC
        """,
        goal=Goal(home=("TC",)),
        solution=(
            (
                "21",
                "Queen, jack and 10 are a run. The red queen leads it, so it fits on a black king.",
            ),
            ("2h", "The 10 of clubs is uncovered, and next for its foundation."),
        ),
        reminder="A run is taken by its highest card, and goes where that card fits.",
        detours={
            "2a": (
                "One at a time works, but it fills your cells. Undo, and choose the queen of "
                "hearts to take all three."
            ),
        },
        praise=(
            "The 10 is home. A run saves both moves and cells. How many cards can move at once is "
            "the next lesson."
        ),
    ),
    Lesson(
        slug="run-limit",
        title="The run limit",
        teaching=(
            "A run really travels card by card through the empty cells. So you can move one card, "
            "plus one for each empty cell. That is the run limit, shown above the board."
        ),
        scene="The limit is 2 here.",
        task="Get the queen of hearts, with her jack and 10, onto the king of spades.",
        position="""
            Foundations: C-9 D-8 H-9 S-8
            Freecells: QC JD TS
            : TH KS
            : TC QH JS TD
            : 9S KH
            : 9D JC
            : JH
            : QS
            : KC QD
            : KD
        """,
        goal=Goal(stacked=(("QH", "KS"), ("JS", "QH"), ("TD", "JS"))),
        solution=(
            (
                "a3",
                "Three cards need two empty cells. The queen of clubs can leave hers for a "
                "red king.",
            ),
            ("21", "Two empty cells make the limit 3, which is enough for the run."),
        ),
        reminder="Each cell that you empty raises the limit by one.",
        detours={
            "2d": (
                "The cells are full, so the limit is 1. Undo, and move a card from a cell to a "
                "column instead."
            ),
        },
        praise=(
            "The run is across. Each empty cell lets one more card move, so when a run will not "
            "go, look at your cells."
        ),
    ),
    Lesson(
        slug="empty-columns",
        title="Clear a column",
        teaching=(
            "An empty column takes any card or run, and you can build on it too. It is the only "
            "place in the columns that a king can move to."
        ),
        scene="The cells are full, so the king of spades needs a column.",
        task="Uncover the 10 of hearts, and send it home.",
        position="""
            Foundations: C-9 D-9 H-9 S-9
            Freecells: KD KH JD JC
            : TH KS
            : QH
            : TS KC
            : TC JS
            : TD JH
            : QD
            : QS
            : QC
        """,
        goal=Goal(home=("TH",)),
        solution=(
            (
                "23",
                "The queen of hearts is alone in her column. Put her on the king of clubs, "
                "and the column is empty.",
            ),
            ("12", "The empty column takes anything, even a king."),
            ("1h", "Nothing covers the 10 of hearts now."),
        ),
        reminder="A king can move to an empty column, and short columns are the easiest to clear.",
        detours={
            "21": (
                "That clears a column, but the 10 of hearts is now under 2 cards. They are a run, "
                "and full cells let only one move. Undo, and try the other black king."
            ),
        },
        praise="An empty column is worth more than a cell. In a real deal, work towards one early.",
    ),
    Lesson(
        slug="doubling",
        title="Double the limit",
        teaching=(
            "Each empty column doubles the run limit, because part of a run can wait there. The "
            "column that you are moving into does not count."
        ),
        scene="The limit is 2 here, and the run has four cards.",
        task="Get the queen of hearts, with her jack, 10 and 9, onto the king of spades.",
        position="""
            Foundations: C-7 D-8 H-9 S-9
            Freecells: KD KH KC
            : TH KS
            : 8C QH JS TD 9C
            : JD
            : TS QC
            : 9D JC
            : TC QD
            : JH
            : QS
        """,
        goal=Goal(stacked=(("QH", "KS"), ("JS", "QH"), ("TD", "JS"), ("9C", "TD"))),
        solution=(
            (
                "34",
                "One empty cell makes the limit 2. Clear a column by putting the jack of "
                "diamonds on a black queen.",
            ),
            ("21", "The empty column doubles the limit to 4, so the whole run can go."),
        ),
        reminder="Each empty column doubles the limit.",
        detours={
            "2d": (
                "The cells are full, so the limit is 1. Undo, and clear a column by building "
                "instead."
            ),
            "3d": (
                "That clears a column but fills the last cell, so the limit is 2. Undo, and clear "
                "the column by building instead."
            ),
        },
        praise=(
            "The run is across. One cell and one column can move four cards. With all four cells, "
            "one empty column moves ten."
        ),
    ),
    Lesson(
        slug="undo",
        title="Take a move back",
        teaching="Undo takes back a move, as many times as you like, and Redo plays it again.",
        scene="The last cell has gone to the queen of spades, which gained nothing.",
        task="Undo the queen's move, and leave her on the jack. Send the 10 of hearts home.",
        position="""
            Foundations: C-9 D-9 H-9 S-9
            Freecells: KD KH KC
            : TH KS
            : TS JS QS
            : TC JC
            : TD JD
            : JH
            : QH
            : QD
            : QC
        """,
        opening=("2d",),
        goal=Goal(home=("TH",), stacked=(("QS", "JS"),)),
        solution=(
            (
                UNDO,
                "The queen cannot go back by a move, as she does not fit on the jack. Undo "
                "can put her there.",
            ),
            ("1d", "The king of spades is the card in the way, so he gets the cell."),
            ("1h", "The 10 of hearts is free to go home."),
        ),
        reminder="Only Undo returns a card to a place where it does not fit.",
        praise="Nothing is final. Try an idea, and undo it if it leads nowhere.",
    ),
    Lesson(
        slug="blocked",
        title="Get out of a block",
        teaching=(
            "When the cells are full and no card fits anywhere, a game is blocked. It is not over. "
            "Undo until you have room, and then choose a different way."
        ),
        scene="This game is blocked.",
        task="Send the 9 of hearts home. Back out of any block with Undo.",
        position="""
            Foundations: C-8 D-8 H-8 S-8
            Freecells: KC KD
            : 9H QS
            : 9S TH
            : 9C JD QC
            : 9D JC TD
            : JH TS KH
            : JS TC KS
            : QH
            : QD
        """,
        opening=("5c", "6d"),
        goal=Goal(home=("9H",)),
        solution=(
            (UNDO, "Nothing can move, so the only way is back."),
            (UNDO, "Undo until the king of hearts leaves his cell: a black queen could use him."),
            (
                "15",
                "The queen of spades covers the 9. She fits on the red king, which costs no cell.",
            ),
            ("1h", "The 9 of hearts is uncovered."),
        ),
        reminder="When nothing can move, Undo still can.",
        detours={
            "6c": (
                "Filling the cells is how this game got blocked. Undo, and look for a card to "
                "build on first."
            ),
        },
        praise=(
            "Full cells cause most blocks. Before you take the last one, know how you will get "
            "one back."
        ),
    ),
    Lesson(
        slug="planning",
        title="Plan ahead",
        teaching=(
            "Pick the card that you want, and find a place for each card on top of it before you "
            "move any. Sometimes the first move is in another column."
        ),
        scene="You have one empty cell.",
        task="Send the 9 of hearts home.",
        position="""
            Foundations: C-8 D-8 H-8 S-8
            Freecells: KD KH KS
            : 9H JS QD
            : TS KC QC
            : 9C JH
            : 9D JD
            : 9S QS
            : TC JC
            : QH TD
            : TH
        """,
        goal=Goal(home=("9H",)),
        solution=(
            (
                "2d",
                "The red queen needs a black king, and the jack could follow her. Spend the "
                "cell on uncovering the king of clubs.",
            ),
            ("12", "The king of clubs is ready for the queen of diamonds."),
            ("12", "The queen of diamonds is the place for the jack."),
            ("1h", "Both cards found a place, and the 9 is free."),
        ),
        reminder="Ask where each covering card could go, and what covers that place.",
        detours={
            "1d": (
                "A natural try, but now the jack needs a red queen and no cell is left. Undo, and "
                "look for a black king."
            ),
        },
        praise=(
            "The 9 is home. Looking first saves cells. In a real deal, start by planning a way to "
            "the aces."
        ),
    ),
    Lesson(
        slug="winning",
        title="Win a game",
        teaching=(
            "This is the end of a game, and you know all that it takes. In a real one, the last "
            "cards fly home by themselves once nothing is in their way."
        ),
        task="Send every card home.",
        position="""
            Foundations: C-J D-J H-T S-T
            : JH KS
            : JS QH
            : QC KD
            : QS KH
            : KC QD
        """,
        goal=Goal(home=("KC", "KD", "KH", "KS")),
        solution=(
            (
                "16",
                "The hearts are waiting for their jack. Move the king that covers him to an "
                "empty column.",
            ),
            ("1h", "The jack of hearts is next for his foundation."),
            ("2h", "After the jack comes the queen."),
            ("2h", "The jack of spades is free, and next for his foundation."),
            ("4h", "The king of hearts finishes his suit."),
            ("4h", "The spades need their queen."),
            ("6h", "The king of spades can follow his queen."),
            ("5h", "The diamonds need their queen."),
            ("3h", "The king of diamonds is next, and he covers a queen."),
            ("3h", "Only the clubs are left: first the queen."),
            ("5h", "One card to go."),
        ),
        reminder="Each foundation needs the next card of its own suit.",
        praise=(
            "You won! Now for a whole deal. Free the aces first, keep cells empty, and press Hint"
            " whenever you are unsure."
        ),
    ),
)

BASICS = Course(
    key="basics",
    title="How to play",
    summary="These lessons teach the rules, from your first move to your first win.",
    lessons=LESSONS,
)
