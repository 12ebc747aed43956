"""Every form on the site and in the admin, sent twice at once: one effect, and no error page."""

import itertools
import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from threading import Barrier

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth.models import Group
from django.db import connection
from django.test import Client

from accounts.models import User
from accounts.tokens import issue_token
from curation import editing
from curation.models import Collection
from curation.roles import create_groups
from freecell_site.models import Receipt
from games.models import Game
from tests.accounts.visitor import NEW_PASSWORD, PASSWORD
from tests.support.games import StoredGame
from tests.support.html_forms import forms_in
from tests.support.rest import Rest
from tests.test_access import ROUTES, site, url_of  # noqa: F401

PAGES = sorted({row.split(" ")[1] for row in ROUTES if re.match("GET (?!api/)|POST .*retire", row)})
WRITE = re.compile(r'(?:INSERT INTO|UPDATE|DELETE FROM) "?(?!"?freecell_site_receipt)\w+')
# Fields with these names are filled in where they are empty.
TYPED = {
    **dict.fromkeys(["password", "oldpassword", "old_password"], PASSWORD),
    **dict.fromkeys(["password1", "password2", "new_password1", "new_password2"], NEW_PASSWORD),
    "email": "someone@example.com",
    "text": "617",
    "reason": "A reason",
    "lowest_rating": "0",
    "highest_rating": "50",
}

_numbers = itertools.count()


def twice_at_once(client, *request, **options):
    """Each answer, with whether its request wrote anything."""
    together = Barrier(2)

    def send(sender):
        writes = []

        def note(execute, sql, *rest):
            writes.extend(WRITE.findall(sql))
            return execute(sql, *rest)

        together.wait()
        with connection.execute_wrapper(note):
            response = sender.post(*request, **options)
        connection.close()
        return response, bool(writes)

    senders = [Client(enforce_csrf_checks=True, **client.defaults) for _ in range(2)]
    for sender in senders:
        sender.cookies = deepcopy(client.cookies)
    with ThreadPoolExecutor(2) as threads:
        return list(threads.map(send, senders))


def new_admin():
    name = f"admin{next(_numbers)}"
    admin = User.objects.create_superuser(name, "someone@example.com", PASSWORD)
    issue_token(admin)
    return admin


def visit(route, is_signed_in):
    """A new visitor on a page about new objects, since a form may end either."""
    admin, client = new_admin(), Client(HTTP_HOST="localhost")
    Group.objects.all().delete()
    create_groups()
    if is_signed_in:
        client.force_login(admin)
    url = url_of(route, StoredGame(None, player=User.objects.create(username=f"p{admin}")))
    if "uidb36" in route:
        key = default_token_generator.make_token(admin)
        url = f"/account/reset/{user_pk_to_url_str(admin)}-{key}"
    if found := re.match(r"/admin/curation/collection/(\d+)/(\w+)", url):
        published = Collection.objects.filter(status="published").order_by("difficulty")
        draft = Collection.objects.get(pk=found[1])
        editing.add_deals(draft, editing.numbers_in(published.get(difficulty="relaxed")))
        if found[2] == "retire":
            url = url.replace(f"/{draft.pk}/", f"/{published.first().pk}/")
    page = client.get(url, follow=True)
    is_html = page.get("Content-Type", "").startswith("text/html")
    forms = forms_in(page.text, page.request["PATH_INFO"]) if is_html else []
    return admin, client, forms


def ways_to_send(form, admin):
    """With each of its buttons, and each of a list's actions on its first row."""
    name = f"new{next(_numbers)}"
    typed = TYPED | {"login": admin.username, "player": admin.username}
    typed |= {"username": name, "name": name}
    values = {key: value or typed.get(key, "") for key, value in form.values.items()}
    for key, options in form.options.items():
        if options and key in ("difficulty", "player") and not values.get(key):
            values[key] = options[0]
    if "difficulty" in form.unchecked:
        values["difficulty"] = form.unchecked["difficulty"]
    if row := form.unchecked.get("_selected_action"):
        actions = form.options["action"]
        return [values | {"action": each, "_selected_action": row, "index": 0} for each in actions]
    if "/change/" in form.url and not form.buttons:
        return []  # a page that is only for reading
    return [values | button for button in form.buttons[:1] or [{}]]


def sent_twice(client, admin, form, way):
    """The faults of this form, and of the one that asks to confirm it."""
    values = ways_to_send(form, admin)[way]
    (first, wrote), (second, wrote_too) = twice_at_once(client, form.url, values)
    statuses = first.status_code, second.status_code
    if statuses == (200, 200) and not (wrote or wrote_too) and "errorlist" not in first.text:
        asked = [each for each in forms_in(first.text, form.url) if each.url == form.url]
        is_question = asked and asked[0].values.keys() != form.values.keys()
        return sent_twice(client, admin, asked[0], 0) if is_question else []
    is_same = (statuses[0], first.get("Location")) == (statuses[1], second.get("Location"))
    if statuses[0] in (201, 302) and is_same and not (wrote and wrote_too):
        return []
    errors = re.findall(r"errorlist[^>]*>(.{0,120})", first.text)
    return [(form.url, values.get("action"), statuses, wrote, wrote_too, errors)]


@pytest.mark.usefixtures("site")
def test_every_form_sent_twice_at_once_has_one_effect_and_no_error():
    tried, faults = set(), []
    for route in PAGES:
        for is_signed_in in [True, False][: 1 + route.startswith("account/")]:
            admin, client, forms = visit(route, is_signed_in)
            ways = [(at, len(ways_to_send(form, admin))) for at, form in enumerate(forms)]
            for at, way in ((at, way) for at, count in ways for way in range(count)):
                kind = re.sub(r"/\w*\d\w*|/\w{12}/|\?.*|\w+-set-", "/", forms[at].url), way
                if kind not in tried:
                    tried.add(kind)
                    admin, client, forms = visit(route, is_signed_in)
                    faults += sent_twice(client, admin, forms[at], way)
    assert not faults, "\n".join(map(str, faults))
    assert len(tried) > 35


def test_an_api_request_with_a_key_makes_one_thing_for_its_own_sender(guest):
    request = "/api/v1/games", {}, "application/json"
    key = {"Idempotency-Key": "1"}
    (first, _), (second, _) = twice_at_once(guest.client, *request, headers=key)
    assert (first.status_code, first.json(), Game.objects.count()) == (201, second.json(), 1)
    assert Rest.guest().client.post(*request, headers=key).json()["id"] != first.json()["id"]
    strangers = (Rest().client.post("/api/v1/guests", headers=key) for _ in range(2))
    assert len({each.json()["token"] for each in strangers}) == 2


def test_a_new_token_is_not_stored_in_the_clear_nor_shown_again_after_signing_out(site):  # noqa: F811
    client = site.clients["owner"]
    form = forms_in(client.get("/account/").text, "/account/")[-1]
    request = form.url, form.values | {"name": "mine"}
    [token] = re.findall(r"fc_[\w-]{43}", client.post(*request).text)
    assert token in client.post(*request).text
    assert token not in str(list(Receipt.objects.values()))
    client.post("/account/sign-out")
    assert token not in client.post(*request).text
