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
