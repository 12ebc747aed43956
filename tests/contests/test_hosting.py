import pytest


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"difficulty": "nasty"}, "not a difficulty"),
        ({"deal": 0}, "8,589,934,591"),
        ({"closes_at": "2027-01-06T11:00:00Z"}, "in the future"),
        ({"closes_at": "2027-01-07T11:00:00"}, "time zone"),
        ({"closes_at": "2027-01-07T11:00:00Z", "kind": "race"}, "A race takes no"),
        ({"kind": "daily"}, "kind"),
        ({"title": "a\x00"}, "title"),
        ({"title": "a\n"}, "title"),
    ],
)
def test_a_bad_contest_is_refused_with_its_cause(host, body, cause):
    response = host.post("contests", body)
    assert response.status_code == 400
    assert cause in response.json()["message"]
