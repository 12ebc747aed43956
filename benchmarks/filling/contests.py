"""Open contests, each on a deal that the server drew: `contests COUNT`."""

import random
import sys
from datetime import timedelta

from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from contests.models import Contest
from contests.seals import store_contest
from games.rules.deals import LAST_DEAL

if __name__ == "__main__":
    call_command("setup")
    seeded, now = random.Random(1), timezone.now()
    terms = {"kind": "portal", "difficulty": "easy", "opens_at": now}
    with transaction.atomic():
        for _ in range(int(sys.argv[1])):
            number = seeded.randint(1, LAST_DEAL)
            store_contest(Contest(**terms, deal=number, closes_at=now + timedelta(days=7)))
    print("{}")
