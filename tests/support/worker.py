from django.conf import settings
from django.utils.module_loading import import_string


def do_some_work():
    """Takes each of the worker's steps once, in this thread. False if there was nothing to do."""
    busy = [import_string(path)() for paths in settings.WORKER_THREADS.values() for path in paths]
    return any(busy)
