"""Confirming an address and resetting a password, through a real server and real SMTP over TLS."""

import asyncio
import re
import ssl
import time
from contextlib import contextmanager
from email import message_from_bytes, policy

import httpx
import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.accounts.visitor import NEW_PASSWORD
from tests.support.forms import sign_up, submit
from tests.support.processes import free_port, wait_until

ADDRESS = "player1@example.com"
# aiosmtpd does not count TLS from the first byte as TLS, and warns about its own old attribute.
pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")


class Mailbox:
    def __init__(self):
        self.manner, self.links, self.hung = "accepts", [], 0

    async def handle_DATA(self, server, session, envelope):
        assert server.transport.get_extra_info("ssl_object")
        assert envelope.rcpt_tos == [ADDRESS]
        if self.manner == "refuses":
            return "550 No such mailbox"
        if self.manner == "hangs":
            self.hung += 1
            await asyncio.Event().wait()
        text = message_from_bytes(envelope.content, policy=policy.default).get_content()
        assert "Jürgen" in text
        self.links.append(re.search(r"http://\S+", text)[0])
        return "250 OK"

    def next_link(self):
        return wait_until(lambda: self.links and self.links.pop(), "a mail", 20)


def check_login(server, session, envelope, mechanism, login):
    return AuthResult(success=(login.login, login.password) == (b"cards", b"se/cret"))


@contextmanager
def mail_server(scheme, authority):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    tls = {"tls_context": context, "require_starttls": True}
    if scheme == "smtps":
        tls = {"ssl_context": context, "auth_require_tls": False}
    mailbox, port = Mailbox(), free_port()
    smtp = Controller(
        mailbox, "127.0.0.1", port, authenticator=check_login, auth_required=True, **tls
    )
    smtp.start()
    try:
        yield mailbox, f"{scheme}://cards:se%2Fcret@127.0.0.1:{port}"
    finally:
        smtp.stop()


def ask_for_reset(http):
    started = time.monotonic()
    assert submit(http, "/account/reset", email=ADDRESS).status_code == 302
    assert time.monotonic() - started < 5


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps"])
def test_a_reset_outlasts_a_mail_server_that_refuses_and_hangs(start_server, tmp_path, scheme):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(trusted := tmp_path / "authority.pem")
    with mail_server(scheme, authority) as (mailbox, url):
        server = start_server(EMAIL_URL=url, SSL_CERT_FILE=str(trusted))
        with httpx.Client(base_url=server.url) as member, httpx.Client(base_url=server.url) as http:
            sign_up(member, "Jürgen", email=ADDRESS)
            assert submit(member, mailbox.next_link()).status_code == 302

            mailbox.manner = "refuses"
            ask_for_reset(http)
            wait_until(lambda: "No such mailbox" in server.log(), "the refusal in the log")
            mailbox.manner = "hangs"
            ask_for_reset(http)
            wait_until(lambda: mailbox.hung, "the mail to hang")

            mailbox.manner = "accepts"
            ask_for_reset(http)
            form = http.get(mailbox.next_link()).headers["Location"]
            submit(http, form, password1=NEW_PASSWORD, password2=NEW_PASSWORD)
            signed_in = submit(http, "/account/sign-in", login="JÜRGEN", password=NEW_PASSWORD)
            assert signed_in.status_code == 302
        if scheme == "smtps":  # once is enough, since it takes ten seconds
            wait_until(lambda: "timed out" in server.log(), "the hung mail to be given up", 20)
    assert not re.search("Traceback|cret|/account/reset/", server.log())


def test_no_mail_goes_to_a_server_with_an_unknown_certificate(start_server):
    with mail_server("smtp+tls", trustme.CA()) as (mailbox, url):
        server = start_server(EMAIL_URL=url)
        with httpx.Client(base_url=server.url) as http:
            sign_up(http, "Jürgen", email=ADDRESS)
        wait_until(lambda: "CERTIFICATE_VERIFY_FAILED" in server.log(), "the refusal in the log")
    assert not mailbox.links
