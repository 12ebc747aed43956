"""A race's lobby, where racers take seats and get ready, and the making of its rematch."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.fair_use import limits
from accounts.renaming import as_moderated
from contests.hosting import plan_contest
from contests.kinds import RACE
from contests.models import Contest
from contests.phases import LONGEST_RACE, phase_of
from contests.seals import store_contest
from contests.secrecy import is_revealed
from games import storage
from games.domain.difficulties import DIFFICULTIES
from games.errors import Forbidden, NotFound, within
from games.rules.errors import Refusal

FEWEST_RACERS = 2
MOST_RACERS = 10
COUNTDOWN = timedelta(seconds=5)


def join(race_id: str, player_id: int, nickname: str | None = None, *, ready: bool) -> None:
    """Seats a player in the lobby, or changes the name or readiness of one who has a seat."""
    with _lobby(race_id, player_id) as race:
        if race.entries.exclude(player=player_id).count() >= MOST_RACERS:
            raise Refusal("race_full", f"This race has its {MOST_RACERS} racers. You may watch it.")
        changes: dict[str, object] = {"is_ready": ready}
        if nickname is not None:
            changes["nickname"] = as_moderated(nickname, player_id)
        if not race.entries.filter(player=player_id).update(**changes):
            storage.spend(player_id, storage.ENTRY)
            race.entries.create(player_id=player_id, **changes)


def leave(race_id: str, player_id: int) -> None:
    with _lobby(race_id, player_id) as race:
        race.entries.filter(player=player_id).delete()


def start_without_the_rest(race_id: str, player_id: int) -> None:
    """Drops those who are not ready, so that someone who walked away holds nobody up."""
    with _lobby(race_id, player_id) as race:
        ready = list(race.entries.filter(is_ready=True).values_list("player", flat=True))
        if player_id not in ready or len(ready) < FEWEST_RACERS:
            raise Refusal("not_ready", "You and at least one other racer must be ready.")
        race.entries.filter(is_ready=False).delete()


def rematch(race_id: str, player_id: int) -> Contest:
    """A race has one rematch, on a new deal, whoever asks. The caller joins it if they can."""
    race = race_named(race_id)
    entry = race.entries.filter(player=player_id, stands=True).first()
    if not entry:
        raise Forbidden("not_a_racer", "Only those who raced may ask for a rematch.")
    if not is_revealed(race_id, player_id):
        raise Refusal("still_racing", "Finish or give up before you ask for a rematch.")
    if not race.rematch:
        planned = plan_contest(
            player_id, race.kind, DIFFICULTIES[race.difficulty], title=race.title
        )
        with _changing(race_id) as race:
            if not race.rematch:
                store_contest(planned)
                race.rematch = planned
    assert race.rematch
    is_in = race.rematch.entries.filter(player=player_id).exists()
    has_room = race.rematch.entries.count() < MOST_RACERS
    if not is_in and has_room and phase_of(race.rematch) == "lobby":
        join(race.rematch.pk, player_id, entry.nickname, ready=False)
    return race.rematch


def race_named(race_id: str, *, locked: bool = False) -> Contest:
    races = Contest.objects.filter(pk=race_id, kind=RACE.key)
    if race := (races.select_for_update(no_key=True) if locked else races).first():
        return race
    raise NotFound("race")


@contextmanager
def _changing(race_id: str) -> Iterator[Contest]:
    """Locks a race for a change, then raises its revision so that its sockets are told."""
    with transaction.atomic():
        race = race_named(race_id, locked=True)
        yield race
        race.revision += 1
        race.save()


@contextmanager
def _lobby(race_id: str, player_id: int) -> Iterator[Contest]:
    """Locks a lobby for a change, then starts the countdown if everyone is ready."""
    within(limits.ENTRIES, player_id)
    with _changing(race_id) as race:
        if race.opens_at:
            raise Refusal("race_started", "This race has started.")
        if phase_of(race) == "closed":
            raise Refusal("contest_closed", "This race was never started, and has closed.")
        yield race
        readiness = list(race.entries.values_list("is_ready", flat=True))
        if len(readiness) >= FEWEST_RACERS and all(readiness):
            race.opens_at = timezone.now() + COUNTDOWN
            race.closes_at = race.opens_at + LONGEST_RACE
            # If this is a rematch, the earlier race's sockets must hear that it has started.
            Contest.objects.filter(rematch=race).update(revision=F("revision") + 1)
