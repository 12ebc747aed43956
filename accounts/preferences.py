"""A player's preferences, and how they are read and changed."""

from typing import Annotated, Any, Literal

from django.db import transaction
from msgspec import Meta, Struct, convert, structs

from accounts.models import User

LessonSlug = Annotated[str, Meta(pattern=r"^[a-z-]+$", max_length=40)]
MOST_LESSONS = 100
Lessons = Annotated[tuple[LessonSlug, ...], Meta(max_length=MOST_LESSONS)]


class Preferences(Struct, forbid_unknown_fields=True):
    theme: Literal["system", "light", "dark"] = "system"
    felt: Literal["green", "blue", "wine", "slate"] = "green"
    four_colour: bool = False
    large_print: bool = False
    mark_next: bool = False
    hide_clock: bool = False
    auto_play: bool = False
    one_tap: bool = False
    quick_play_offered: bool = False
    animation: bool = True
    sound: bool = False
    left_handed: bool = False
    cells_at_foot: bool = True
    private_games: bool = False
    lessons_done: Lessons = ()


class PreferenceChanges(Preferences):
    """`lessons_done` replaces the list of finished lessons, and `add_lessons` adds to it."""

    add_lessons: Lessons = ()


def preferences_of(player: User) -> Preferences:
    stored = {**player.preferences, "private_games": player.private_games}
    names = stored.keys() & set(Preferences.__struct_fields__)
    return Preferences(**{name: stored[name] for name in names})


@transaction.atomic
def change_preferences(player_id: int, changes: Any) -> Preferences:
    """Changes only the named preferences, so that two devices do not undo each other's choices."""
    added = convert(changes, PreferenceChanges).add_lessons
    chosen = {name: value for name, value in changes.items() if name != "add_lessons"}
    player = User.objects.select_for_update().get(pk=player_id)
    preferences = structs.replace(preferences_of(player), **chosen)
    lessons = dict.fromkeys((*preferences.lessons_done, *added))
    preferences.lessons_done = tuple(lessons)[:MOST_LESSONS]
    player.preferences = structs.asdict(preferences)
    # `private_games` has a column of its own, because queries about games filter on it.
    was_private, player.private_games = (
        player.private_games,
        player.preferences.pop("private_games"),
    )
    privacy = ["private_games"] if player.private_games != was_private else []
    player.save(update_fields=["preferences", *privacy])
    return preferences
