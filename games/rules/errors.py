"""Why something was not done: a stable code for programs and a sentence for people."""


class Refusal(Exception):
    """The request was understood, but the game does not allow it."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(reason, message)
        self.reason = reason
        self.message = message

    def __str__(self) -> str:
        return self.message

    def __reduce__(self) -> tuple[object, ...]:
        """For crossing between processes. Subclasses take other arguments than they keep."""
        return Exception.__new__, (type(self), *self.args), vars(self)


class BadInput(Refusal):
    """The request itself is malformed."""


# Templates, so that the browser can say the same words without asking the server.
ILLEGAL_MOVE_TEXTS = {
    "bad_notation": "“{text}” is not a move. Give where from, then where to: 3a, a7, 6h or 13v2.",
    "from_foundation": "A card that is home stays home.",
    "no_such_cell": "This game has no cell {cell}.",
    "same_pile": "The card is already there.",
    "empty_source": "There is no card there to move.",
    "one_card_only": "Only one card at a time can go there.",
    "cell_occupied": "That cell already holds the {card}.",
    "not_next_home": "The {card} cannot go home before the {needed}.",
    "not_a_run": "Those {count} cards do not run down in alternating colours.",
    "does_not_stack": "The {card} cannot go on the {onto}: build down by one, changing colour.",
    "run_too_long": "{count} cards, but room to move {limit}.",
}


class IllegalMove(Refusal):
    @classmethod
    def because(cls, reason: str, **details: object) -> "IllegalMove":
        return cls(reason, ILLEGAL_MOVE_TEXTS[reason].format(**details))


def shortened(text: str) -> str:
    """Input as it may be quoted back in a message."""
    return text if len(text) <= 24 else text[:24] + "…"
