"""What a player may ask of a game. These are also the shapes on the wire."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from games.domain.events import Forced

# Taken back by one command, which is folded and written at a go.
MOST_TURNS = 500

# Control characters are kept out because PostgreSQL cannot store NUL in text.
CommandId: TypeAlias = Annotated[str, Meta(min_length=1, max_length=64, pattern=r"^[^\x00-\x1f]*$")]


class _Command(Struct, frozen=True, kw_only=True, tag_field="type"):
    id: CommandId
    # The game's clock as the device read it. It can lengthen the game's time, but never shorten it.
    elapsed_ms: Annotated[int, Meta(ge=0, le=2**53)] = 0


class Chained(_Command, frozen=True, kw_only=True):
    """A command that lands only on the history that its sender saw, and becomes the new head."""

    after: CommandId | None = None


class MakeMove(Chained, frozen=True, kw_only=True, tag="move"):
    """With `instead`, it takes the place of the last move, which does not count as an undo."""

    move: str
    auto: bool = False
    instead: bool = False


class Undo(Chained, frozen=True, kw_only=True, tag="undo"):
    turns: Annotated[int, Meta(ge=1)] = 1


class Redo(Chained, frozen=True, tag="redo"):
    pass


class Abandon(Chained, frozen=True, tag="abandon"):
    pass


class Pause(_Command, frozen=True, kw_only=True, tag="pause"):
    """A page that opens the game ends the pause, unless it is `lasting`."""

    lasting: bool = False


class Resume(_Command, frozen=True, tag="resume"):
    pass


class AskHint(_Command, frozen=True, kw_only=True, tag="hint"):
    """Charges for a hint. The search itself is no business of the game's."""

    deeper: bool = False
    verdict_only: bool = False


class Expire(_Command, frozen=True, kw_only=True, tag="expire"):
    """The server's own: ends an attempt that may not go on."""

    why: Forced = "out_of_time"


Command: TypeAlias = MakeMove | Undo | Redo | Abandon | Pause | Resume
