"""The three collections that come with the package. `tools/make_collections.py` makes them."""

from pathlib import Path

import msgspec
from django.db import transaction

from curation.candidates import store_assessments
from curation.editing import publish, set_deals
from curation.models import Collection
from games.solver.assessing import Assessment

FOLDER = Path(__file__).parent / "starter"

# Their ratings lie in narrower bands than the difficulties', so the three feel clearly different.
BANDS = {"relaxed": (0, 36), "standard": (49, 55), "challenge": (74, 200)}


def starter_deals(difficulty: str) -> list[Assessment]:
    lines = (FOLDER / f"{difficulty}.jsonl").read_bytes()
    return msgspec.json.Decoder(Assessment).decode_lines(lines)


@transaction.atomic
def load_starter_collections() -> None:
    """Publishes them for each difficulty that has never had a version, so curators' work stands."""
    versioned = set(Collection.objects.exclude(version=None).values_list("difficulty", flat=True))
    for difficulty in [key for key in BANDS if key not in versioned]:
        deals = starter_deals(difficulty)
        store_assessments(deals)
        draft = Collection.objects.create(difficulty=difficulty, note="Shipped with the game")
        set_deals(draft, [each.number for each in deals])
        publish(draft, curator=None)
