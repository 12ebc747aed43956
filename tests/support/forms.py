"""The account pages of a real server, as a browser without scripts uses them."""

from tests.accounts.visitor import PASSWORD


def submit(http, page, **fields):
    http.get(page)
    fields["csrfmiddlewaretoken"] = http.cookies["csrftoken"]
    origin = str(http.base_url).rstrip("/")
    return http.post(page, data=fields, headers={"Origin": origin})


def sign_up(http, name, **fields):
    response = submit(http, "/account/sign-up", username=name, password1=PASSWORD, **fields)
    assert response.status_code == 302, response.text
    return response
