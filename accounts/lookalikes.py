"""Reduces a name to keys, which are equal for names that a reader would take for each other."""

from functools import cache
from typing import NamedTuple
from unicodedata import normalize

# Turkish pairs I with a dotless i, and gives the capital of i a dot. The two joiners are invisible.
_IGNORED_DIFFERENCES = {"\u0131": "i", "i\u0307": "i", "\u200c": "", "\u200d": ""}
_LEFT_TO_RIGHT_MARK = "\u200e"


class NameKeys(NamedTuple):
    """The keys by which two names are compared.

    A shape is a name with all look-alike letters made the same. There are two, because a letter's
    two cases can resemble different letters. With one, `i` would equal `l` by way of `I`, and the
    name `mail` would block `mall`.
    """

    folded_name: str
    written_shape: str
    folded_shape: str


def keys_of(name: str) -> NameKeys:
    return NameKeys(fold(name), shape(name), shape(fold(name)))


def fold(name: str) -> str:
    """Returns a key that is the same for every case and normal form of one name.

    >>> fold("JU\u0308RGEN"), fold("Straße")
    ('jürgen', 'strasse')
    """
    folded = normalize("NFKC", name).casefold()
    for difference, plain in _IGNORED_DIFFERENCES.items():
        folded = folded.replace(difference, plain)
    return normalize("NFKC", folded)


def shape(name: str) -> str:
    """Returns a key that is the same for names that look alike.

    >>> shape("PauI"), shape("B0B")
    ('paul', 'bob')
    """
    return _skeleton(fold(_skeleton(name)))


def _skeleton(text: str) -> str:
    """Replaces each character by its prototype: the "skeleton" of Unicode Technical Standard 39."""
    return normalize("NFD", normalize("NFD", text).translate(prototypes()))


@cache
def prototypes() -> dict[int, str]:
    """Maps each character to its prototype: the one that stands for all that look like it.

    The library lists a prototype with all its look-alikes, and each of those with the prototype
    alone. Its functions miss right-to-left letters, which its table wraps in direction marks.
    """
    # Imported here because it reads its whole table, which most commands never need.
    from confusable_homoglyphs.confusables import confusables_data

    alike = {
        text.strip(_LEFT_TO_RIGHT_MARK): [each["c"].strip(_LEFT_TO_RIGHT_MARK) for each in others]
        for text, others in confusables_data.items()
    }
    return {
        ord(text): max(text, others[0], key=lambda each: (len(alike[each]), len(each), each))
        for text, others in alike.items()
        if len(text) == len(others) == 1
    }
