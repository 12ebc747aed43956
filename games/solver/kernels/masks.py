"""The rules that relate cards to each other, applied to all 52 at once."""

from games.solver.kernels.jit import inline

RANK_LETTERS = "A23456789TJQK"
SUIT_LETTERS = "CSDH"  # the two of each colour side by side

ALL_CARDS = (1 << 52) - 1
CLUBS = ALL_CARDS // 0xF
DIAMONDS = CLUBS << 2
FIRST_OF_COLOUR = CLUBS | DIAMONDS
ACES, TO_TWOS, TO_THREES = 0xF, 0xFF, 0xFFF
ONE_RANK = 4
KING = 12


@inline
def rank_of(card: int) -> int:
    """0 for an ace."""
    return card >> 2


@inline
def lowest(cards: int) -> int:
    return cards & -cards


@inline
def other_colour(cards: int) -> int:
    """Both cards of the same rank and the other colour, for each card."""
    colours = cards | cards >> 1
    return ((colours & CLUBS) << 2 | (colours & DIAMONDS) >> 2) * 3


@inline
def children(cards: int) -> int:
    """The cards that stack on any of these."""
    return other_colour(cards) >> ONE_RANK


@inline
def parents(cards: int) -> int:
    return other_colour(cards) << ONE_RANK & ALL_CARDS


@inline
def next_home(home: int) -> int:
    return (home << ONE_RANK | ACES) & ~home & ALL_CARDS


@inline
def not_ahead(home: int, ranks: int) -> int:
    """The cards at most `ranks` above both foundations of the other colour."""
    level = other_colour(home & home >> 1 & FIRST_OF_COLOUR)
    shift = ranks * ONE_RANK
    return (level << shift | (1 << shift) - 1) & ALL_CARDS


@inline
def unneeded(home: int) -> int:
    """The cards on which nothing will have to wait: what auto-play sends home."""
    return not_ahead(home, 1) | TO_TWOS


@inline
def safe(home: int) -> int:
    """Sending these home never loses a game, so proofs may rely on it."""
    twins = (home & FIRST_OF_COLOUR) << 1 | home >> 1 & FIRST_OF_COLOUR
    return unneeded(home) | not_ahead(home, 2) & (twins << 3 * ONE_RANK | TO_THREES)
