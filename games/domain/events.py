"""What has happened in a game. Fields and tags are the stored format: docs/developers/events.md."""

from typing import Literal, TypeAlias

from msgspec import UNSET, Struct, UnsetType

from games.domain.judging import PuzzleTerms
from games.rules.board import Board

Origin: TypeAlias = Literal["solo", "import", "practice", "contest", "ladder", "puzzle"]
# The origins of games that are played without help, and not on the player's own table.
ATTEMPTS = "contest", "ladder", "puzzle"
Unrated: TypeAlias = Literal["outside", "retired"]
Forced: TypeAlias = Literal["blocked", "out_of_time", "merged", "mistake"]
# Which moves of the line may be taken back.
UndoRule: TypeAlias = Literal["any", "last", "never"]


class Terms(Struct, frozen=True, omit_defaults=True):
    """What makes a game an attempt, at a contest or on the ladder."""

    id: str
    # Kept here rather than in `Dealt.deal`, so that nothing shows it unless it means to.
    sealed_deal: int
    deadline: int | None  # milliseconds since the epoch
    undo: UndoRule = "never"
    rung: int | None = None  # on the ladder: 1 for the first game of a streak


class Policy(Struct, frozen=True):
    """The terms of one game, fixed when it is dealt. Its cells are those of the layout."""

    scored: bool
    assisted: bool = True
    auto_finish: bool = True
    origin: Origin = "solo"
    holds_fast_wins: bool = True
    contest: Terms | None = None
    puzzle: PuzzleTerms | UnsetType = UNSET

    @property
    def undo(self) -> UndoRule:
        return self.contest.undo if self.contest else "never" if self.puzzle else "any"

    @property
    def contest_id(self) -> str | None:
        """The contest that the game is entered in. A ladder game has terms, but no contest."""
        return self.contest.id if self.contest and self.origin == "contest" else None


class _Event(Struct, frozen=True, kw_only=True, tag_field="type"):
    # Playing time before this event that only the player's device saw. It is added to the clock.
    unseen_ms: int | UnsetType = UNSET


class Dealt(_Event, frozen=True, tag="dealt"):
    deal: int | None
    difficulty: str
    layout: Board
    policy: Policy
    # Why a deal that was asked for at a rated difficulty is played at `easy` instead.
    unrated: Unrated | None = None
    # For an import that keeps an export's pace, and so is dated earlier: when it was really made.
    made_at: int | UnsetType = UNSET
    # True if the player asked for this deal by its number.
    by_number: bool | UnsetType = UNSET
    # For a game begun offline, which has the device's times: when the server first heard of it.
    uploaded_at: int | UnsetType = UNSET
    # For a past daily that is played from the calendar: its day, such as "2027-01-05".
    daily: str | UnsetType = UNSET

    @property
    def is_offline(self) -> bool:
        return self.uploaded_at is not UNSET


class Moved(_Event, frozen=True, tag="moved"):
    move: str
    cards: int
    auto: bool = False


class Undone(_Event, frozen=True, omit_defaults=True, tag="undone"):
    replaced: bool = False  # the next event moves the same card elsewhere, so this is no undo


class Redone(_Event, frozen=True, tag="redone"):
    pass


class Paused(_Event, frozen=True, omit_defaults=True, tag="paused"):
    lasting: bool = False  # until the player ends it, and not only until they are back


class Resumed(_Event, frozen=True, tag="resumed"):
    pass


class Hinted(_Event, frozen=True, tag="hinted"):
    pass


class Won(_Event, frozen=True, tag="won"):
    # For a win that has the device's time: when the server heard of it.
    uploaded_at: int | UnsetType = UNSET


class Abandoned(_Event, frozen=True, tag="abandoned"):
    forced: Forced | None = None  # why, if it was not the player's choice


Event: TypeAlias = Dealt | Moved | Undone | Redone | Paused | Resumed | Hinted | Won | Abandoned


class Record(Struct, frozen=True, gc=False):
    """An event in its place in a stream."""

    seq: int
    at: int  # milliseconds since the epoch, by the server's clock unless it was begun offline
    event: Event
    command_id: str | None = None  # only on the one event that a command asked for
