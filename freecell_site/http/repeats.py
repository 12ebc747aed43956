"""Makes a request safe the second time: a repeat gets the first one's answer, and does nothing.

A form is known by its fields, whose CSRF token is masked anew on every page. An API request is
known by its `Idempotency-Key`. The answer may hold a cookie or a token, so it is stored encrypted,
with a key that only the same request gives.
"""

import base64
import time
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any

import msgspec
from cryptography.fernet import Fernet
from django.conf import settings
from django.db import DatabaseError, close_old_connections, connection
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.sessions import name_cookies
from freecell_site.http.admission import ANSWER_SECONDS
from freecell_site.http.middleware import Handler
from freecell_site.models import Receipt
from games import storage
from games.store import rows
from games.store.prepared import prepared
from games.store.threads import write_between_moves

KEPT_FOR = timedelta(hours=1)
# Only answers with these statuses are stored. After any other, a repeat runs again.
SUCCESSES = 201, 302, 303
POLL_SECONDS = 0.05
EXPIRED_DELETED_AT_ONCE = 20
RECEIPT_BYTES = 300

# These are plain SQL because a browser runs them for every new deal, and moves may wait behind.
_TABLE = Receipt._meta.db_table
_CLAIM = (
    f"INSERT INTO {_TABLE} (id, answer, until) VALUES (%(id)s, '', %(until)s) "
    f"ON CONFLICT (id) DO UPDATE SET answer = '', until = %(until)s WHERE {_TABLE}.until < %(now)s"
)
_DELETE_EXPIRED = (
    f"DELETE FROM {_TABLE} WHERE until < %(now)s AND id IN "
    f"(SELECT id FROM {_TABLE} WHERE until < %(now)s LIMIT {EXPIRED_DELETED_AT_ONCE})"
)


class _Answer(msgspec.Struct):
    status: int
    headers: dict[str, str]
    cookies: list[str]
    body: bytes
    # These are the sender's cookies before and after. Only a repeat with one of them is answered.
    holders: list[list[str]]


def answer_once(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not (identity := _identity_of(request)):
            return get_response(request)
        digest = salted_hmac(__name__, identity, algorithm="sha512").digest()
        receipt_id, cipher = digest[:32].hex(), Fernet(base64.urlsafe_b64encode(digest[32:]))
        if stored := _claim_or_read(receipt_id):
            answer = msgspec.msgpack.decode(cipher.decrypt(stored), type=_Answer)
            is_theirs = _holder(request.COOKIES) in answer.holders
            return _as_response(answer) if is_theirs else get_response(request)

        response = get_response(request)
        with suppress(DatabaseError):  # the work is done, so its answer still goes out
            if response.status_code in SUCCESSES and storage.has_room(None):
                encrypted = cipher.encrypt(msgspec.msgpack.encode(_as_answer(request, response)))
                storage.count_stored(None, RECEIPT_BYTES + len(encrypted))
                receipt = Receipt(receipt_id, encrypted.decode(), timezone.now() + KEPT_FOR)
                write_between_moves(partial(rows.insert, [receipt], "replace"))
            else:
                Receipt.objects.filter(pk=receipt_id).delete()
        return response

    return middleware


def _identity_of(request: HttpRequest) -> bytes | None:
    """Returns the bytes that a repeat of this request would share, or None if it cannot be told."""
    if request.method != "POST":
        return None
    bearer = request.headers.get("Authorization", "")
    content: object
    if request.path_info.startswith("/api/"):
        if not (key := request.headers.get("Idempotency-Key")):
            return None
        content = ascii(key), request.body
    elif len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH:
        files = [(each.name, each.size) for _, some in request.FILES.lists() for each in some]
        content = list(request.POST.lists()), files
    else:
        return None
    if not (bearer.lower().startswith("bearer ") or any(_holder(request.COOKIES))):
        return None  # strangers could share a key
    return msgspec.msgpack.encode([request.get_full_path(), ascii(bearer), content])


def _holder(cookies: dict[str, str]) -> list[str]:
    name_cookies()
    names = settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME
    return [cookies.get(name, "") for name in names]


def _claim_or_read(receipt_id: str) -> str | None:
    """Waits for an earlier copy's answer and returns it, or returns None if this one should run."""
    while True:
        match _answer_to(receipt_id, timezone.now()):
            case [(answer,)] if answer:
                return str(answer)
            case [] if write_between_moves(partial(_claim, receipt_id)):
                return None
        close_old_connections()  # the first request may need this one from the pool
        time.sleep(POLL_SECONDS)


@prepared
def _answer_to(receipt_id: str, now: datetime) -> QuerySet[Any, Any]:
    return Receipt.objects.filter(pk=receipt_id, until__gte=now).values_list("answer")


def _claim(receipt_id: str) -> bool:
    """Marks the request as running, unless a copy has just done so. Clears out a few old rows."""
    now, adapt = timezone.now(), connection.ops.adapt_datetimefield_value
    times = {"now": adapt(now), "until": adapt(now + timedelta(seconds=ANSWER_SECONDS))}
    with connection.cursor() as cursor:
        cursor.execute(_DELETE_EXPIRED, times)
        cursor.execute(_CLAIM, {"id": receipt_id, **times})
        return bool(cursor.rowcount)


def _as_answer(request: HttpRequest, response: HttpResponse) -> _Answer:
    after = request.COOKIES | {name: each.value for name, each in response.cookies.items()}
    return _Answer(
        response.status_code,
        dict(response.headers),
        [each.OutputString() for each in response.cookies.values()],
        response.content,
        [_holder(request.COOKIES), _holder(after)],
    )


def _as_response(answer: _Answer) -> HttpResponse:
    response = HttpResponse(answer.body, status=answer.status, headers=answer.headers)
    for cookie in answer.cookies:
        response.cookies.load(cookie)
    return response
