"""Who has entered a contest, and how they did."""

from collections.abc import Iterable
from datetime import datetime
from types import SimpleNamespace
from typing import Any, Literal, NamedTuple, TypeAlias

from django.db.models import Exists, F, OuterRef, Q
from msgspec import Struct
from msgspec.structs import replace

from contests.models import Contest, Entry
from contests.seals import is_sealed
from games.models import GameSummary, Help
from games.play.visibility import may_see

Status: TypeAlias = Literal[
    "waiting", "ready", "playing", "won", "gave_up", "blocked", "out_of_time"
]
UNFINISHED: tuple[Status, ...] = "waiting", "ready", "playing"
_RESULT_FIELDS = "won", "forced", "moves", "elapsed_ms", "cards_home", "finished_at"


class ContestRow(Struct):
    """One entrant's row. `marked` says that they chose the deal, or had played or seen it.

    `game` is null where they keep their games private. `reference` is shown to the host alone.
    `profile` says whether `/players/NAME` shows them. `cards_home` is null until they finish.
    """

    rank: int | None
    player: str
    guest: bool
    profile: bool
    you: bool
    status: Status
    game: str | None
    moves: int | None
    seconds: float | None
    cards_home: int | None
    score: None
    finished_at: datetime | None
    marked: Literal["chose", "played"] | None
    reference: str | None


class Entrant(NamedTuple):
    """A player who has entered, with their whole row. `as_seen_by` hides its private parts."""

    player_id: int
    is_private: bool
    row: ContestRow

    def as_seen_by(self, viewer_id: int | None, contest: Contest) -> ContestRow:
        is_own, is_host = viewer_id == self.player_id, viewer_id and viewer_id == contest.host_id
        is_shown = may_see(viewer_id, owner_id=self.player_id, is_private=self.is_private)
        return replace(
            self.row,
            you=is_own,
            game=self.row.game if is_shown else None,
            reference=self.row.reference if is_host else None,
        )


def entrants(contest: Contest, ranks: dict[int, int | None]) -> list[Entrant]:
    """The entrant of each entry's id in `ranks`, in the same order."""
    if not ranks:
        return []
    began, layout = OuterRef("game__summary__started_at"), OuterRef("game__summary__layout")
    played = GameSummary.objects.filter(owner=OuterRef("player"), started_at__lt=began)
    helped = Help.objects.filter(player=OuterRef("player"), layout=layout, at__lt=began)
    if is_sealed(contest):
        # A mark for a game that was uploaded later would confirm a guess at the deal's number.
        played = played.filter(Q(uploaded_at=None) | Q(uploaded_at__lt=began))
        helped = helped.exclude(watched=Help.ON_DEVICE)
    # Making four models for each row would take most of the time when hundreds are watching.
    rows = Entry.objects.filter(pk__in=ranks).values(
        *("pk", "player", "game", "is_ready", "nickname", "reference"),
        **{name: F(f"player__{name}") for name in ("username", "is_guest", "private_games")},
        **{name: F(f"game__result__{name}") for name in _RESULT_FIELDS},
        had_met=Exists(played.filter(Q(layout=layout) | Q(deal=contest.deal))) | Exists(helped),
    )
    found = {row["pk"]: SimpleNamespace(**row) for row in rows}
    return [_entrant(contest, found[pk], rank) for pk, rank in ranks.items() if pk in found]


def shown_name(username: str, nickname: str, *, is_guest: bool) -> str:
    return (nickname or f"Guest {username[-4:].upper()}") if is_guest else username


def unranked(entry_ids: Iterable[int]) -> dict[int, int | None]:
    return dict.fromkeys(entry_ids)


def status_of(entry: Entry) -> Status:
    return _status(entry, getattr(entry.game, "result", None))


def _status(entry: Any, result: Any) -> Status:
    if not entry.game:
        return "ready" if entry.is_ready else "waiting"
    if not result:
        return "playing"
    return "won" if result.won else result.forced or "gave_up"


def _entrant(contest: Contest, entry: SimpleNamespace, rank: int | None) -> Entrant:
    """`entry` has the fields of an entry, of its player and of its result."""
    has_finished = entry.finished_at is not None
    chose = contest.deal_was_chosen and entry.player == contest.host_id
    row = ContestRow(
        rank=rank,
        player=shown_name(entry.username, entry.nickname, is_guest=entry.is_guest),
        guest=entry.is_guest,
        profile=not entry.is_guest and not entry.private_games,
        you=False,
        status=_status(entry, result=entry if has_finished else None),
        game=entry.game,
        moves=entry.moves,
        seconds=entry.elapsed_ms / 1000 if has_finished else None,
        cards_home=entry.cards_home,
        score=None,
        finished_at=entry.finished_at,
        marked="chose" if chose else "played" if entry.had_met else None,
        reference=entry.reference or None,
    )
    return Entrant(entry.player, entry.private_games, row)
