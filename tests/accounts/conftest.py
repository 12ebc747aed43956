import pytest
from django.core.cache import cache

from accounts.models import User
from tests.accounts.visitor import Visitor


@pytest.fixture
def visitor(store):
    return Visitor()


@pytest.fixture
def member(store):
    """Signed in as player1."""
    member = Visitor()
    assert member.sign_up().status_code == 302
    User.objects.filter(username="player1").update(email="player1@example.com")
    return member


@pytest.fixture
def limits_on(store, settings):
    settings.RATE_LIMITS_ON = True
    settings.ACCOUNT_RATE_LIMITS = settings.GUESSING_LIMITS
    yield
    cache.clear()
