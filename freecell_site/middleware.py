from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from accounts import limits
from accounts.addresses import address_of

Handler = Callable[[HttpRequest], HttpResponse]


def limit_pictures(get_response: Handler) -> Handler:
    """Drawing a link's preview is the dearest thing that a stranger can ask of the pages."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_picture = request.path_info.endswith("/picture.png")
        if is_picture and not limits.PICTURES.allows(address_of(request)):
            return HttpResponse(limits.PICTURES.message, "text/plain", status=429)
        return get_response(request)

    return middleware
