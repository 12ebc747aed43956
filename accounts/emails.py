"""Changes and confirms an account's email address. Only a confirmed one gets password resets."""

from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import User


def propose_address(account: User, address: str) -> None:
    """Notes a new address. The old one serves until it is confirmed. A blank removes both."""
    account.unconfirmed_email = "" if address.lower() == account.email.lower() else address
    if not address:
        account.email = ""
    account.save(update_fields=["email", "unconfirmed_email"])


def confirmation_key(account: User, address: str) -> str:
    """Returns the key for a confirmation link.

    The key works only for someone who is signed in to the account, so it need not expire.
    """
    return salted_hmac(__name__, f"{account.pk} {address}", algorithm="sha256").hexdigest()[:32]


def address_with_key(account: User, key: str) -> str | None:
    """Returns the address that a key is for, even if confirmed, so a link can be opened twice."""
    for address in filter(None, (account.unconfirmed_email, account.email)):
        if constant_time_compare(key, confirmation_key(account, address)):
            return address
    return None


def confirm_address(account: User, address: str) -> None:
    if address == account.unconfirmed_email:
        account.email, account.unconfirmed_email = address, ""
        account.save(update_fields=["email", "unconfirmed_email"])
