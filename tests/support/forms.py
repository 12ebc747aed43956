"""The account pages of a real server, as a browser without scripts uses them."""

from tests.accounts.visitor import PASSWORD
from tests.support.cookies import csrf_token


def submit(http, page, **fields):
    http.get(page)
    fields["csrfmiddlewaretoken"] = csrf_token(http.cookies)
    origin = str(http.base_url).rstrip("/")
    return http.post(page, data=fields, headers={"Origin": origin})


def sign_up(http, name, **fields):
    response = submit(http, "/account/sign-up", username=name, password1=PASSWORD, **fields)
    assert response.status_code == 302, response.text
    return response
