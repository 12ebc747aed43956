import pytest
from django.contrib.auth.models import Group
from django.test import Client

from accounts.groups import CURATORS
from accounts.models import User
from curation.models import Collection
from curation.roles import create_groups


def signed_in(user):
    client = Client(headers={"Host": "localhost"})
    client.force_login(user)
    return client


@pytest.fixture
def curator(db):
    create_groups()
    user = User.objects.create(username="curator", is_staff=True)
    user.groups.add(Group.objects.get(name=CURATORS))
    return signed_in(user)


@pytest.fixture
def superuser(db):
    return signed_in(User.objects.create(username="owner", is_staff=True, is_superuser=True))


@pytest.fixture
def draft(db):
    return Collection.objects.create(difficulty="relaxed")
