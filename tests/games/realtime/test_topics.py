import asyncio

import pytest

from accounts.fair_use.shares import Unlimited
from games.realtime import topics
from games.realtime.topics import Subscriber, TimedTopic, Topic


class Listener(Subscriber):
    """A socket that keeps the frames which it is pushed."""

    def __init__(self, view=None):
        self.view, self.frames, self.share = view, [], Unlimited()

    def push(self, frame):
        self.frames.append(frame)


class Scores(Topic):
    def __init__(self, subject):
        super().__init__(subject)
        self.scores, self.serialised, self.is_open = {"home": 0, "away": 0}, 0, False

    def opened(self):
        self.is_open = True

    def closed(self):
        self.is_open = False

    def view_of(self, socket):
        return socket.view

    def content(self, view):
        return self.scores[view]

    def message(self, content):
        self.serialised += 1
        return content


class Countdown(TimedTopic):
    """Each refresh takes the next of `readings`, and raises it if it is an error."""

    def __init__(self, *readings):
        super().__init__(object())
        self.readings = list(readings)
        self.has_run_out, self.has_closed = asyncio.Event(), asyncio.Event()

    async def refresh(self):
        if not self.readings:
            self.has_run_out.set()
            return
        self.latest = self.readings.pop(0)
        if isinstance(self.latest, Exception):
            raise self.latest

    def content(self, view):
        return self.latest

    def closed(self):
        self.has_closed.set()


def subscribed(*views):
    subject, sockets = object(), [Listener(view) for view in views]
    [topic] = {socket.subscribe(Scores(subject), shown=0) for socket in sockets}
    return topic, sockets


def test_a_changed_view_is_serialised_once_and_an_unchanged_one_is_not_sent():
    topic, sockets = subscribed("home", "home", "away")
    topic.scores["home"] = 1
    topic.publish()
    topic.publish()
    assert ([socket.frames for socket in sockets], topic.serialised) == ([["1"], ["1"], []], 1)


def test_the_sender_of_a_change_is_not_pushed_it():
    topic, (sender, watcher) = subscribed("home", "home")
    topic.scores["home"] = 1
    topic.publish(sender)
    assert (sender.frames, watcher.frames) == ([], ["1"])


def test_a_topic_closes_with_its_last_socket_and_closing_twice_spares_its_successor():
    topic, (first, last) = subscribed("home", "away")
    first.closed()
    assert topic.is_open
    last.closed()
    successor = Listener().subscribe(Scores(topic.subject), shown=0)
    last.closed()
    assert (topic.is_open, successor.is_open) == (False, True)
    assert Listener().subscribe(Scores(topic.subject), shown=0) is successor


@pytest.mark.parametrize("readings", [(2, 2, 1), (2, ValueError(), 1)])
def test_a_timed_topic_pushes_each_change_and_outlasts_a_failure(readings, monkeypatch):
    monkeypatch.setattr(topics, "TICK_SECONDS", 0.001)
    monkeypatch.setattr(Countdown, "refresh_seconds", 0.002)

    async def watch():
        socket = Listener()
        topic = socket.subscribe(Countdown(*readings), shown=3)
        await topic.has_run_out.wait()
        socket.closed()
        await topic.has_closed.wait()
        return socket.frames

    assert asyncio.run(asyncio.wait_for(watch(), 30)) == ["2", "1"]
