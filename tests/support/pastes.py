"""Text as a player would paste it."""

# Deal 1, a few moves in.
MID_GAME = """\
Foundations: H-0 C-2 D-0 S-A
Freecells: 6H 3D - -
: JD KD 2S 4C 3S 6D 6S
: 2D KC KS 5C TD 8S 9C
: 9H 9S 9D TS 4S 8D 2H
: JC 5S QD QH TH QS
: 5D AD JS 4H 8H 6C
: 7H QC
: 7C KH AH 4D JH 8C
: 5H 3H 3C 7S 7D TC
"""

PICTURED = """\
-=-=-=-=-=-=-=-=-=-=-=-

 KS                     H-K C-J D-K S-Q
--- --- ---

 --  --  --  --  --  --  --  --
     QC
     KC

====================

Move a card from stack 1 to freecell 1

 KS  KC                 H-K C-J D-K S-Q
--- --- ---

 --  --  --  --  --  --  --  --
     QC

This game is solveable.
"""
EXPORTED = """\
{"events": [{"type": "dealt", "at": "2027-01-01T00:00:00Z", "deal": null, "layout": {"columns":
[["QC", "KC"], ["KS"]], "cells": [null], "foundations": {"C": 11, "D": 13, "H": 13, "S": 12}}},
{"type": "moved", "at": "2027-01-01T00:00:01Z", "move": "2a"},
{"type": "undone", "at": "2027-01-01T00:00:02Z"}]}
"""
# One of each form that the readers take.
SAMPLES = [
    MID_GAME,
    PICTURED,
    EXPORTED,
    "Foundations: H-K C-9 D-K S-J\n10C\t\tKS\nQC\t\tQS\nJC\nKC\n",
    "Game #617, 3 free cells\n1. 83 2. 53\n3) 6-a 6b6c\n# the end",
    'Picks\nDeal;Par\n617;86\n"1,000,000";90\n',
    "617, 1941; 1 000 000",
]
