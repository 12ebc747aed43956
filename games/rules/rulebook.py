"""The rules as tables, so that a browser can predict a move by look-up alone."""

from functools import cache
from typing import Any

from games.rules.automatic import SAFE_WHEN
from games.rules.board import CELLS, COLUMNS, run_limit
from games.rules.cards import DECK, IS_RED, RANK, STACKS_ON, SUIT_NAMES, SUITS, card_name
from games.rules.errors import ILLEGAL_MOVE_TEXTS


@cache
def rulebook() -> dict[str, Any]:
    return {
        "cards": {
            card: {
                "name": card_name(card),
                "rank": RANK[card],
                "suit": card[1],
                "colour": "red" if IS_RED[card] else "black",
                "stacks_on": STACKS_ON[card],
                "home_after": RANK[card] - 1,
                "safe_when": {SUITS[suit]: height for suit, height in SAFE_WHEN[card].items()},
            }
            for card in DECK
        },
        "suits": dict(zip(SUITS, SUIT_NAMES, strict=True)),
        "run_limit": [
            [run_limit(cells, columns) for columns in range(len(COLUMNS) + 1)]
            for cells in range(len(CELLS) + 1)
        ],
        "refusals": ILLEGAL_MOVE_TEXTS,
    }
