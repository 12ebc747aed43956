import hashlib
import secrets

from accounts.models import Token, User


def issue_token(user: User) -> str:
    token = "fc_" + secrets.token_urlsafe(32)
    Token.objects.create(user=user, digest=_digest(token))
    return token


def user_of_token(token: str) -> User | None:
    return User.objects.filter(tokens__digest=_digest(token), is_active=True).first()


def _digest(token: str) -> str:
    # Tokens are random, not chosen, so a fast unsalted hash is enough.
    return hashlib.sha256(token.encode()).hexdigest()
