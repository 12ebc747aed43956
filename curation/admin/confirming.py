"""A page that asks "are you sure?" sends back what it showed, so that nothing else is done."""

from hashlib import sha256

from django.contrib import messages
from django.http import HttpRequest


def digest_of(*facts: object) -> str:
    """For the form's hidden field `shown`."""
    return sha256(repr(facts).encode()).hexdigest()


def is_as_shown(request: HttpRequest, digest: str) -> bool:
    """If not, the curator is told so, and the caller shows the page again."""
    if request.POST.get("shown", digest) == digest:
        return True
    messages.warning(
        request, "Nothing was done, because things changed after that page was opened. Check again."
    )
    return False
