"""A page that asks "are you sure?" sends back what it showed, so that nothing else is done."""

from hashlib import sha256

from django.contrib import messages
from django.http import HttpRequest


def digest_of(*facts: object) -> str:
    """A digest of what the page shows, for its hidden field `shown`."""
    return sha256(repr(facts).encode()).hexdigest()


def is_as_shown(request: HttpRequest, digest: str) -> bool:
    """Whether nothing has changed since the page was shown. If it has, the curator is told."""
    if request.POST.get("shown", digest) == digest:
        return True
    messages.warning(
        request, "Nothing was done, because things changed after that page was opened. Check again."
    )
    return False
