from collections import Counter

from msgspec import Struct

from tests.support.rest import Rest


def subclasses(kind):
    return {each for child in kind.__subclasses__() for each in (child, *subclasses(child))}


def test_no_two_structs_share_a_name_in_the_schema(db):
    """The schema knows a struct only by its name, and would describe one as the other."""
    described = Rest().get("schema").json()["components"]["schemas"]
    names = Counter(name for _, name in {(s.__module__, s.__name__) for s in subclasses(Struct)})
    assert [name for name in described if names[name] > 1] == []
