"""Every kind of text that players write and others see, and one list of them all."""

import re
import secrets
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

from django.db.models import CharField, DateTimeField, F, Model, Q, QuerySet, Value
from django.db.models.expressions import Combinable
from django.db.models.functions import Cast, Coalesce, Greatest

from accounts.deletion import FORMER_STAFF
from accounts.models import User
from contests.kinds import RACE
from contests.models import Club, Contest, Entrant, Entry, Membership, Tournament


@dataclass(frozen=True)
class TextKind:
    """One field of one table, with how the moderators' list shows its rows."""

    key: str
    label: str
    model: type[Model]
    field: str
    shown: Q  # the rows whose text others see
    dated_by: Combinable  # the nearest stored time to when the text was written
    author: str = ""  # the path to the player who wrote it
    place: str = ""  # the path to the id of the contest, tournament or club that shows it
    stand_in: str = ""  # how a removed text's replacement begins; a title needs none

    def rows(self) -> QuerySet[Any]:
        return self.model._default_manager.filter(self.shown).exclude(**{self.field: ""})

    def text_after_removal(self) -> str:
        return self.stand_in and f"{self.stand_in}{secrets.randbelow(10**8):08}"


def _contest_made_at(path: str = "") -> Coalesce:
    lobby_opened = F(f"{path}closes_at") - RACE.usually_open
    return Coalesce(f"{path}opens_at", lobby_opened, output_field=DateTimeField())


_OF_A_GUEST = Q(player__is_guest=True)

ACCOUNT = TextKind(
    "account",
    "Account name",
    User,
    "username",
    shown=Q(is_guest=False) & ~Q(username=FORMER_STAFF),
    dated_by=F("date_joined"),
    stand_in="player-",
)
NICKNAMES = (
    TextKind(
        "entry",
        "Nickname in a contest",
        Entry,
        "nickname",
        shown=_OF_A_GUEST & Q(contest__tournament=None),
        dated_by=Coalesce("game__summary__started_at", _contest_made_at("contest__")),
        author="player",
        place="contest",
        stand_in="Guest ",
    ),
    TextKind(
        "entrant",
        "Nickname in a tournament",
        Entrant,
        "nickname",
        shown=_OF_A_GUEST,
        dated_by=Greatest("tournament__made_at", "player__date_joined"),
        author="player",
        place="tournament",
        stand_in="Guest ",
    ),
    TextKind(
        "member",
        "Nickname in a club",
        Membership,
        "nickname",
        shown=_OF_A_GUEST,
        dated_by=Greatest("club__made_at", "player__date_joined"),
        author="player",
        place="club",
        stand_in="Guest ",
    ),
)
CONTEST = TextKind(
    "contest",
    "Contest title",
    Contest,
    "title",
    shown=Q(tournament=None),
    dated_by=_contest_made_at(),
    author="host",
    place="pk",
)
TOURNAMENT = TextKind(
    "tournament",
    "Tournament title",
    Tournament,
    "title",
    shown=Q(),
    dated_by=F("made_at"),
    author="host",
    place="pk",
)
CLUB = TextKind(
    "club", "Club name", Club, "name", Q(), dated_by=F("made_at"), place="pk", stand_in="Club "
)
TEXT_KINDS = {kind.key: kind for kind in (ACCOUNT, *NICKNAMES, CONTEST, TOURNAMENT, CLUB)}


def texts(kinds: list[TextKind], search: str = "") -> QuerySet[Any, Any]:
    """Lists the texts of these kinds, latest first. A search finds part of one, or a place's id."""
    first, *others = (_listed(kind, search) for kind in kinds)
    return first.union(*others, all=True).order_by("-written_at", "text_kind", "row")


def _listed(kind: TextKind, search: str) -> QuerySet[Any, Any]:
    rows = kind.rows()
    if search:
        # SQLite's `icontains` knows the cases only of ASCII.
        forms = "|".join(map(re.escape, {search, normalize("NFKC", search)}))
        in_text = Q(**{f"{kind.field}__iregex": forms})
        rows = rows.filter(in_text | Q(**{kind.place: search}) if kind.place else in_text)
    return rows.values(
        text_kind=Value(kind.key),
        row=Cast("pk", CharField()),
        text=F(kind.field),
        written_at=kind.dated_by,
        written_by=F(f"{kind.author}__username") if kind.author else Value(""),
        shown_in=Cast(kind.place, CharField()) if kind.place else Value(""),
    )
