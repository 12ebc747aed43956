"""The pictures that link previews fetch. An opening layout is no help, so nothing is recorded."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from frontend.sharing.picture import picture
from games.domain.difficulties import difficulty_named
from games.domain.events import Dealt
from games.models import Game
from games.play.visibility import seen_by_anyone
from games.rules.deals import deal, parse_deal_number
from games.rules.errors import Refusal
from games.store.read import read_records

WEEK_SECONDS = 7 * 24 * 60 * 60


@require_safe
@conditional_page
@cache_control(public=True, max_age=WEEK_SECONDS)
def deal_picture(request: HttpRequest, text: str) -> HttpResponse:
    try:
        number = parse_deal_number(text)
        difficulty = difficulty_named(request.GET.get("difficulty", "easy"))
    except Refusal as refusal:
        raise Http404 from refusal
    return HttpResponse(picture(deal(number, difficulty.cells), number), "image/png")


@require_safe
@conditional_page
# A cache must ask each time, because the game may have been made private since.
@cache_control(no_cache=True)
def game_picture(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_object_or_404(Game, seen_by_anyone(), pk=game_id)
    match [record.event for record in read_records(game.pk, limit=1)]:
        case [Dealt(deal=number, layout=layout)]:
            return HttpResponse(picture(layout, number), "image/png")
    raise Http404
