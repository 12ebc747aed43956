"""The puzzles' main page. It only reads: a puzzle is dealt when the player presses its button."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.authentication import player_of
from frontend.puzzles.sets import MIXED, OWN, chosen_set, theme_set
from training.puzzles.offer import offer_to
from training.puzzles.puzzle import THEMES
from training.puzzles.skills import skill_of, tries_of

TRIES_SHOWN = 10


@require_safe
@ensure_csrf_cookie
def overview(request: HttpRequest) -> HttpResponse:
    chosen, player = chosen_set(request), player_of(request)
    offer = offer_to(player.pk if player else None)
    skill = skill_of(player.pk) if player else None
    tries = tries_of(player.pk)[0][:TRIES_SHOWN] if player else []
    themes = {theme_set(each.key): each for each in offer.results}
    on_offer = {*themes, *([MIXED] if themes else []), *([OWN] if offer.own else [])}
    context = {
        "chosen": chosen,
        "mixed": MIXED,
        "own": OWN,
        "own_count": offer.own,
        "studying": offer.studying,
        "themes": themes.items(),
        "skill": skill,
        "has_puzzles": chosen in on_offer,
        "is_waiting": bool(skill and skill.game) and chosen != OWN,
        "tries": [(each, THEMES.get(each.theme)) for each in tries],
    }
    return render(request, "frontend/puzzles/overview.html", context)
