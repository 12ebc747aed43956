import pytest

CONTEST = {"kind": "friend", "difficulty": "easy"}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"title": "x" * 81}, 'The field "title" can have at most 80 characters.'),
        ({"title": 7}, 'The field "title" must be text.'),
        ({"title": "\n"}, 'The field "title" has a character or a form that is not allowed.'),
        ({"kind": "duel"}, "The field \"kind\" cannot be 'duel'."),
        ({"{0}": 1}, 'The request has an unknown field, "{0}".'),
        (
            {"closes_at": "2030-01-01T00:00:00"},
            'The field "closes_at" needs a time zone, such as Z for UTC.',
        ),
    ],
)
def test_a_bad_field_is_named_with_its_rule(guest, fields, message):
    answer = guest.post("contests", **CONTEST | fields).json()
    assert answer == {"reason": "bad_request", "message": message}


def test_a_number_out_of_range_is_given_its_limit(guest):
    answer = guest.post("imports", deal=1, cells=5).json()
    assert answer["message"] == 'The field "cells" can be at most 4.'
