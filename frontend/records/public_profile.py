"""The view of the profile that anyone may see."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.models import User


@require_safe
def public_profile(request: HttpRequest, name: str) -> HttpResponse:
    get_object_or_404(User.objects.named(name), is_guest=False, private_games=False)
    return render(request, "frontend/records/summary.html")
