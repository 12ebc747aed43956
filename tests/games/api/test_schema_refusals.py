import pytest


@pytest.mark.parametrize("path", ["/api/v1/schema", "/api/v1/docs"])
@pytest.mark.parametrize(
    ("headers", "status"), [({"Accept": "image/png"}, 406), ({"Authorization": "Bearer x"}, 401)]
)
def test_the_schema_and_its_page_can_refuse(db, client, path, headers, status):
    assert client.get(path, headers=headers).status_code == status
