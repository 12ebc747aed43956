"""An address gets password resets only once its account has shown that it reads that mailbox."""

from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import User


def propose_address(account: User, address: str) -> None:
    """The confirmed address serves until the new one is confirmed. A blank one removes both."""
    account.unconfirmed_email = "" if address.lower() == account.email.lower() else address
    if not address:
        account.email = ""
    account.save(update_fields=["email", "unconfirmed_email"])


def confirmation_key(account: User, address: str) -> str:
    """Of no use to anyone who is not signed in to the account, so it need not expire."""
    return salted_hmac(__name__, f"{account.pk} {address}", algorithm="sha256").hexdigest()[:32]


def address_with_key(account: User, key: str) -> str | None:
    """The confirmed address counts too, so that a link can be opened twice."""
    for address in filter(None, (account.unconfirmed_email, account.email)):
        if constant_time_compare(key, confirmation_key(account, address)):
            return address
    return None


def confirm_address(account: User, address: str) -> None:
    if address == account.unconfirmed_email:
        account.email, account.unconfirmed_email = address, ""
        account.save(update_fields=["email", "unconfirmed_email"])
