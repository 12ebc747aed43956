"""The tasks of the strategy course, and what its words claim. `f` is `lesson_claims.Facts`."""

ACES = "AC", "AD", "AH", "AS"


def stranded(f):
    """The parked cards that can neither go home nor go on a column."""
    return {card for card in f.board.cells if card and not f.places(card) and not f.ready(card)}


def under(f, card):
    return next(c[: c.index(card)] for c in f.board.columns if card in c)


def any_ace_home(f):
    return any(map(f.home, ACES))


def cells_left_of(wanted):
    return {r"You have (\d) cells? left to empty": lambda f, count: wanted - f.cells == int(count)}


TASKS = {
    "reading-a-deal": lambda f: any_ace_home(f) and f.cells == 4,
    "cost-of-a-cell": lambda f: f.sent > 2 and f.cells > 0,
    "digging": lambda f: f.home("2C") and f.cells > 0,
    "two-parents": lambda f: f.home("4S") and f.cells > 0,
    "earning-a-column": lambda f: f.columns > 0 and f.cells > 0,
    "spending-a-column": lambda f: f.home("2D") and f.columns > 0,
    "not-home-yet": lambda f: f.home("3C") and f.home("2H"),
    "run-first": lambda f: f.home("AD") and f.cells > 0,
    "few-cells": lambda f: any_ace_home(f) and f.cells == 2,
}

OWN = {
    "reading-a-deal": {
        "all have places. The first": lambda f: (
            f.over("AC") == ("JH", "QC", "9D") and f.after("67 64 64").ready("AC")
        ),
        "makes a place for the jack": lambda f: f.fits("QC", "KH") and f.after("64").places("JH"),
        "jack follows the queen": lambda f: f.fits("JH", "QC"),
        "it cost no cell|all four cells are empty": lambda f: f.cells == 4,
        "is the nearest, but no black 9": lambda f: (
            min(ACES, key=lambda ace: len(f.over(ace))) == "AS" and stranded(f) == {"8D"}
        ),
        "That fills a cell": lambda f: f.cells < 4,
        "1 card left to send home": lambda f: f.sent == 0,
        "An ace is home": any_ace_home,
    },
    "cost-of-a-cell": {
        "several low cards are in reach": lambda f: (
            f.after("1d").ready("2H") and f.after("8d 85").ready("AD")
        ),
        "will pay the cell back": lambda f: (
            f.parked("8S") and f.on("9D", "KH") and f.after("8d 85 b5").cells == 1
        ),
        "it covers an ace": lambda f: f.fits("9D", "TS") and f.on("AD", "9D"),
        "has its red 9": lambda f: f.parked("8S") and f.fits("8S", "9D"),
        "frees the 2 of hearts": lambda f: f.ready("2H") and len(stranded(f)) == 4,
        "1 card left to send home": lambda f: f.sent == 2,
        **cells_left_of(1),
        "Another card is home, you have a cell": lambda f: f.sent > 2 and f.cells > 0,
    },
    "digging": {
        "only the 3 of clubs has no place": lambda f: (
            [card for card in f.over("AC") if not f.places(card)] == ["3C"]
        ),
        "red 2 fits on a black 3": lambda f: f.fits("2H", "3S"),
        "red 7 fits on a black 8": lambda f: f.fits("7D", "8C"),
        "The 2 follows its ace": lambda f: f.parked("2C") and f.ready("2C"),
        "with one cell to dig": lambda f: f.cells == 1,
        **cells_left_of(1),
        "Two clubs are home": lambda f: f.home("2C"),
    },
    "two-parents": {
        "Both red 10s fit": lambda f: f.fits("TD", "JC") and f.fits("TH", "JC"),
        "it and its jack cover": lambda f: f.over("3S") == ("JS", "TD") and f.fits("TD", "JC"),
        "Only the jack is left": lambda f: f.over("3S") == ("JS",) and f.cells == 1,
        "The 4 follows from its cell": lambda f: f.parked("4S") and f.ready("4S"),
        "took the only free black jack": lambda f: f.on("JC", "TH") and not f.places("TH"),
        **cells_left_of(1),
        "The 4 is home": lambda f: f.home("4S"),
    },
    "earning-a-column": {
        "shortest column has only two": lambda f: min(map(len, f.board.columns)) == 2,
        "Both lie under the 6": lambda f: f.over("9H") == ("7H", "6S") and f.fits("6S", "7D"),
        "covers the red 9": lambda f: f.over("9H") == ("7H",) and f.fits("7H", "8S"),
        "the 8 and 7 move together": lambda f: f.cells == 1 and f.fits("8S", "9H"),
        "last card in its column": lambda f: f.alone("6C") and f.fits("6C", "7H"),
        "uncovers no red 9": lambda f: (
            f.on("8S", "7D") and not f.places("8S") and f.on("9H", "7H") and not f.places("7H")
        ),
        **cells_left_of(1),
        "You have a column and a cell": lambda f: f.columns and f.cells,
    },
    "spending-a-column": {
        "one column is empty": lambda f: f.columns == 1,
        "can both go home": lambda f: (
            under(f, "4D") == ("4H", "AD") and f.after("53 5h 5h").columns == 1
        ),
        "last card in its column": lambda f: f.alone("4H"),
        "can follow its ace": lambda f: f.parked("2D") and f.ready("2D"),
        "only a queen with no place": lambda f: (
            f.alone("KS") and f.free("QS") and not f.places("QS")
        ),
        "The 2 is home, you have a column": lambda f: f.home("2D") and f.columns > 0,
    },
    "not-home-yet": {
        "needs a black 3": lambda f: f.parked("2H") and f.places("2H") == {"3C"},
        "the 10, which covers an ace": lambda f: f.cells == 1 and f.over("AH") == ("TS",),
        "the only place for the parked 2": lambda f: f.home("3C") and "2H" in stranded(f),
        "Both are home": lambda f: f.home("3C") and f.home("2H"),
    },
    "run-first": {
        "takes both empty cells": lambda f: (
            f.parked("QH") and f.over("KS") == ("9H", "8S", "7H") and f.limit == 3
        ),
        "ready for the parked queen": lambda f: f.parked("QH") and f.fits("QH", "KS"),
        "With three cells empty": lambda f: f.cells == 3 and f.over("AD") == ("KH", "5S"),
        "you still have a cell": lambda f: f.cells == 2 and f.over("AD") == ("KH",),
        "cannot move off the king": lambda f: (
            f.places("9H") and not f.fits("9H", "TS") and "QH" in stranded(f)
        ),
        **cells_left_of(1),
        "The ace is home": lambda f: f.home("AD"),
    },
    "few-cells": {
        "has only two cells": lambda f: len(f.board.cells) == 2,
        "Three aces are each under 2": lambda f: [len(f.over(ace)) for ace in ACES].count(2) == 3,
        "can come back to the 8": lambda f: f.over("8H") == ("6S", "AC", "7C", "6D"),
        "Park the 7 of clubs too": lambda f: f.over("AC") == ("7C",) and f.cells == 1,
        "covers the 8 that you need": lambda f: f.on("8H", "6S") and f.fits("6S", "7D"),
        "comes back, on the red 8": lambda f: f.parked("7C") and f.fits("7C", "8H"),
        "ends the trip": lambda f: f.fits("6D", "7C") and f.after("a8").cells == 2,
        "no red 10 is free": lambda f: f.over("AD") == ("6C",) and stranded(f) == {"9S"},
        "1 card left to send home": lambda f: f.sent == 0,
        **cells_left_of(2),
        "An ace is home, both cells": lambda f: any_ace_home(f) and f.cells == 2,
    },
}
