"""Issues, revokes and looks up API tokens."""

import hashlib
import secrets

from django.conf import settings
from django.core.exceptions import ValidationError

from accounts.access import announce_change
from accounts.models import Token, User

MOST_TOKENS = 20

# Every request with a token runs this, and the ORM takes longer to build it than it takes to run.
_USER_OF_DIGEST = (
    f"SELECT u.* FROM {User._meta.db_table} u JOIN {Token._meta.db_table} t ON t.user_id = u.id "
    "WHERE t.digest = %s AND u.is_active"
)


def issue_token(user: User, name: str = "") -> str:
    if settings.RATE_LIMITS_ON and user.tokens.count() >= MOST_TOKENS:
        raise ValidationError(f"An account can have {MOST_TOKENS} tokens. Revoke one first.")
    token = "fc_" + secrets.token_urlsafe(32)
    Token.objects.create(user=user, name=name, digest=_digest(token))
    return token


def revoke_tokens(user: User, **which: int) -> bool:
    """Revokes the user's tokens that match, and says whether there were any."""
    revoked, _ = user.tokens.filter(**which).delete()
    announce_change(user.pk)
    return revoked > 0


def user_of_token(token: str) -> User | None:
    return next(iter(User.objects.raw(_USER_OF_DIGEST, [_digest(token)])), None)


def _digest(token: str) -> str:
    # Tokens are random, not chosen, so a fast unsalted hash is enough.
    return hashlib.sha256(token.encode()).hexdigest()
