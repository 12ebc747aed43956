"""The page that an invitation's link opens. Opening it joins nothing: its button does."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.authentication import player_of
from contests.clubs.members import club_inviting
from contests.clubs.membership import is_member
from games.errors import NotFound


@require_safe
@ensure_csrf_cookie
def invitation_page(request: HttpRequest, club_id: str, invitation: str) -> HttpResponse:
    """A member is sent on to the club, even by an old link, which may be their only bookmark."""
    viewer = player_of(request)
    if viewer and is_member(club_id, viewer.pk):
        return redirect("club", club_id)
    try:
        club = club_inviting(club_id, invitation)
    except NotFound:
        return render(request, "frontend/clubs/old_invitation.html", status=404)
    return render(request, "frontend/clubs/invitation.html", {"player": viewer, "club": club})
