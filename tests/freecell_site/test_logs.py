import json
import logging

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.contrib.sessions.backends.db import SessionStore
from django.urls import reverse

from accounts.guests import create_guest
from accounts.tokens import issue_token
from contests.models.clubs import new_invitation
from freecell_site.operations.logs import JsonFormatter, TextFormatter


def failure(text):
    error = ValueError(text)
    return logging.LogRecord("a", logging.ERROR, "", 0, "%s", (text,), (ValueError, error, None))


@pytest.mark.parametrize("formatter", [TextFormatter(), JsonFormatter()])
def test_secrets_are_hidden_in_messages_and_tracebacks(db, formatter):
    user, session = create_guest(), SessionStore()
    session.create()
    token, key = issue_token(user), default_token_generator.make_token(user)
    link = reverse("account_reset_password_from_key", args=["1", key])
    invitation = new_invitation()
    for secret, text in {
        token[3:]: f"found {token}",
        "opaque": "found Authorization: Bearer opaque",
        session.session_key: f"found Key (session_key)=({session.session_key})",
        key[:6]: f"found <WebRequest uri={link} clientproto=HTTP/1.1>",
        invitation: f"found GET {reverse('club-join', args=['club', invitation])} 200",
        invitation[1:]: f"found uri=/account/sign-in?next=%2Fclubs%2Fclub%2Fjoin%2F{invitation}",
        "hunter2": "found redis://:hunter2@localhost",
    }.items():
        line = formatter.format(failure(text))
        assert secret not in line
        assert line.count("found") == 2


def test_any_text_stays_one_line_of_json():
    line = JsonFormatter().format(failure('"\n\udc80'))
    assert "\n" not in line
    assert json.loads(line)["message"] == '"\n\\udc80'
