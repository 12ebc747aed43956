"""The one rule for an account's name, which everyone sees on the leaderboards."""

import re
from itertools import groupby
from unicodedata import category, normalize

from confusable_homoglyphs.categories import unique_aliases
from django.core.exceptions import ValidationError
from precis_i18n import get_profile

from accounts.lookalikes import keys_of

LONGEST_NAME = 30
# A typed name may be longer, since accents can be separate characters. This caps it, because
# normalising a text can take quadratic time.
LONGEST_TYPED = 150
MOST_MARKS_ON_A_LETTER = 4
NAME_RULE = (
    f"A name has up to {LONGEST_NAME} characters: digits and the letters of any one script, with "
    "dots, hyphens or underscores after the first."
)
MIXED_SCRIPTS = "A name keeps to one script. This one mixes them, as Latin with Cyrillic would."

# RFC 8265 refuses spaces, symbols, invisible characters, and mixed directions of writing.
_USERNAMES = get_profile("UsernameCasePreserved")
_NO_OTHER_PUNCTUATION = re.compile(r"[^\W_][\w.\-\x80-\U0010ffff]*")
_IN_EVERY_SCRIPT = {"COMMON", "INHERITED"}
_WRITTEN_TOGETHER = {"HAN", "HIRAGANA", "KATAKANA"}, {"HAN", "HANGUL"}, {"HAN", "BOPOMOFO"}
_LIKE_A_GUEST = re.compile(r"guest($|[._-])")


def validate_name(typed: str) -> None:
    """Checks a name in its Unicode normal form, which is the form that is stored."""
    if len(typed) > LONGEST_TYPED or not _is_well_formed(name := normalize("NFKC", typed)):
        raise ValidationError(NAME_RULE, "bad_name")
    if _mixes_scripts(name):
        raise ValidationError(MIXED_SCRIPTS, "bad_name")
    if any(map(_LIKE_A_GUEST.match, keys_of(name))):
        raise ValidationError("Names like that are kept for guests.", "guest_name")


def _is_well_formed(name: str) -> bool:
    if len(name) > LONGEST_NAME or not _NO_OTHER_PUNCTUATION.fullmatch(name):
        return False
    try:
        _USERNAMES.enforce(name)
    except UnicodeError:
        return False
    return not _piles_up_marks(name)


def _piles_up_marks(name: str) -> bool:
    """Says whether a letter has too many accents, or the same one twice.

    A tall pile covers the row above, and a repeated accent may be drawn only once.
    """
    runs = groupby(normalize("NFD", name), lambda each: category(each) == "Mn")
    piles = [list(run) for is_mark, run in runs if is_mark]
    return any(len(pile) > min(len(set(pile)), MOST_MARKS_ON_A_LETTER) for pile in piles)


def _mixes_scripts(name: str) -> bool:
    scripts = unique_aliases(name) - _IN_EVERY_SCRIPT
    return len(scripts) > 1 and not any(scripts <= together for together in _WRITTEN_TOGETHER)


VALIDATORS = [validate_name]
