import secrets

from django.contrib.auth.hashers import make_password

from accounts.models import User


def create_guest() -> User:
    name = f"guest-{secrets.token_hex(8)}"
    return User.objects.create(username=name, password=make_password(None), is_guest=True)
