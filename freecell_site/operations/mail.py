"""Sends mail in the background.

A slow mail server then holds up no request, and no wait gives away who has an account.
"""

import logging
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend

logger = logging.getLogger(__name__)

MOST_WAITING = 1000

_senders = ThreadPoolExecutor(4, "mail")
_room = threading.Semaphore(MOST_WAITING)


class BackgroundMail(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        if not _room.acquire(blocking=False):
            logger.error("Cannot send mail: %d messages are waiting already.", MOST_WAITING)
            return 0
        _senders.submit(_deliver, list(email_messages))
        return len(email_messages)


def _deliver(messages: list[EmailMessage]) -> None:
    try:
        get_connection(settings.MAIL_DELIVERY_BACKEND).send_messages(messages)
    except Exception as error:
        logger.error("Cannot send mail (%s): check EMAIL_URL, and the server that it names.", error)
    finally:
        _room.release()
