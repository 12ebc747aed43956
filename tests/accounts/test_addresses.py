import re

import pytest

from accounts.models import User
from tests.accounts.visitor import NEW_PASSWORD, PASSWORD, Visitor


@pytest.fixture(autouse=True)
def sends_mail(settings):
    settings.SENDS_MAIL = True


def link_in(mail):
    return re.search(r"http://localhost(\S+)", mail.body)[1]


def resets_go_to(mailoutbox, *addresses):
    mailoutbox.clear()
    for address in addresses:
        Visitor().submit("reset", email=address)
    return [mail.to[0] for mail in mailoutbox]


def reset_password(mail):
    browser = Visitor()
    form = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    browser.client.post(browser.get(link_in(mail)).url, form)


def test_the_owner_of_a_mistyped_address_cannot_confirm_it(visitor, mailoutbox):
    visitor.sign_up(email="slip@example.com")
    link, stranger = link_in(mailoutbox[0]), Visitor()
    assert stranger.client.post(link).url.startswith("/account/sign-in")
    stranger.sign_up("player2", email="slip@example.com")
    assert "for another account" in stranger.client.post(link).text
    assert "slip@example.com" in visitor.get(link).text  # opening it is not yet agreeing
    assert resets_go_to(mailoutbox, "slip@example.com") == []
    for _ in range(2):
        assert "address is confirmed" in visitor.client.post(link, follow=True).text
    assert resets_go_to(mailoutbox, "slip@example.com") == ["slip@example.com"]


def test_the_old_address_serves_until_the_new_one_is_confirmed(member, mailoutbox):
    assert "not your password" in member.submit("email", email="x@example.com", password="x").text
    for address in "slip@example.com", "New@example.com":
        member.submit("email", email=address, password=PASSWORD)
    outdated, link = map(link_in, mailoutbox)
    assert "since been changed" in member.client.post(outdated).text
    every = "player1@example.com", "slip@example.com", "new@example.com"
    assert resets_go_to(mailoutbox, *every) == ["player1@example.com"]
    to_the_old = link_in(mailoutbox[0])
    member.client.post(link)
    assert "has expired" in Visitor().get(to_the_old, follow=True).text
    assert resets_go_to(mailoutbox, *every) == ["new@example.com"]
    member.submit("email", email="", password=PASSWORD)
    assert resets_go_to(mailoutbox, *every) == []


def test_confirmations_are_limited_by_mailbox_and_by_account(member, limits_on, mailoutbox):
    member.submit("email", email="new@example.com", password=PASSWORD)
    for _ in range(5):
        page = member.client.post("/account/email/again", follow=True).text
    assert (len(mailoutbox), "none was sent" in page, "on its way" in page) == (5, True, False)
    assert Visitor().sign_up("player2", email="NEW@example.com").status_code == 302
    for number in range(6):
        member.submit("email", email=f"{number}@example.com", password=PASSWORD)
    assert len(mailoutbox) == 9


def test_an_address_too_long_to_store_is_refused(visitor):
    assert "at most 254" in visitor.sign_up(email="a" * 250 + "@example.com").text


def test_an_address_stored_with_capitals_gets_its_reset(visitor, mailoutbox):
    User.objects.create_user("player1", "Player1@example.com")
    assert resets_go_to(mailoutbox, "player1@example.com") == ["Player1@example.com"]
    reset_password(mailoutbox[0])
    assert visitor.sign_in(password=NEW_PASSWORD).status_code == 302


def test_a_reset_ends_a_lock_out(member, visitor, limits_on, mailoutbox):
    for _ in range(11):
        page = visitor.sign_in(password="wrong").text
    assert "Too many wrong passwords" in page
    visitor.submit("reset", email="player1@example.com")
    reset_password(mailoutbox[0])
    assert visitor.sign_in(password=NEW_PASSWORD).status_code == 302


def test_a_server_without_mail_says_so_and_promises_no_link(member, visitor, settings):
    settings.SENDS_MAIL = False
    member.submit("email", email="new@example.com", password=PASSWORD)
    pages = [member.get(f"/account/{page}") for page in ("", "email")]
    pages += [visitor.get(f"/account/{page}") for page in ("sign-up", "reset", "reset/sent")]
    for page in pages:
        assert re.search(r"sends no mail.* an admin", page.text)
        assert not re.search("on its way|Check your email|Send the link", page.text)
