from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]


def on_one_thread(get_response: Handler) -> Handler:
    """Does nothing, but is not async, so Django runs all the middleware before it in one thread.

    Otherwise each of them crosses to a thread and back, once on the way in and once on the way out.
    """
    return get_response
