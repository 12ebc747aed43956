"""Who has entered a contest, and how they did."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, Literal, NamedTuple, TypeAlias

from django.db.models import Exists, OuterRef, Q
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


class ContestRow(Struct):
    """One entrant's row. `marked` says that they chose the deal, or had played or seen it.

    `game` is null where they keep their games private. `reference` is shown to the host alone.
    """

    rank: int | None
    player: str
    guest: bool
    you: bool
    status: Status
    game: str | None
    moves: int | None
    seconds: float | None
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
    entries = Entry.objects.select_related("player", "game__result").annotate(
        had_met=Exists(played.filter(Q(layout=layout) | Q(deal=contest.deal))) | Exists(helped)
    )
    found = entries.in_bulk(list(ranks))
    return [_entrant(contest, found[pk], rank) for pk, rank in ranks.items() if pk in found]


def shown_name(username: str, nickname: str, *, is_guest: bool) -> str:
    return (nickname or f"Guest {username[-4:].upper()}") if is_guest else username


def unranked(entry_ids: Iterable[int]) -> dict[int, int | None]:
    return dict.fromkeys(entry_ids)


def status_of(entry: Entry) -> Status:
    if not entry.game:
        return "ready" if entry.is_ready else "waiting"
    if not (result := getattr(entry.game, "result", None)):
        return "playing"
    return "won" if result.won else result.forced or "gave_up"


def _entrant(contest: Contest, entry: Any, rank: int | None) -> Entrant:
    player, result = entry.player, getattr(entry.game, "result", None)
    chose = contest.deal_was_chosen and player.pk == contest.host_id
    row = ContestRow(
        rank=rank,
        player=shown_name(player.username, entry.nickname, is_guest=player.is_guest),
        guest=player.is_guest,
        you=False,
        status=status_of(entry),
        game=entry.game_id,
        moves=result and result.moves,
        seconds=result and result.elapsed_ms / 1000,
        score=None,
        finished_at=result and result.finished_at,
        marked="chose" if chose else "played" if entry.had_met else None,
        reference=entry.reference or None,
    )
    return Entrant(player.pk, player.private_games, row)
