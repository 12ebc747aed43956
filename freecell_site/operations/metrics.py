"""Serves Prometheus's metrics on a port of their own, which no player's request can reach."""

from collections.abc import Iterator

from django.db import Error as DatabaseFailure
from django.db import connection
from prometheus_client import REGISTRY, disable_created_metrics, start_http_server
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from curation import candidates
from games.help import reviews
from games.models import EndedGame


class BackgroundWork(Collector):
    """Reports how much background work waits. It asks the database, so all processes agree."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        queue = GaugeMetricFamily(
            "freecell_worker_queue", "Rows waiting for a worker", labels=["kind"]
        )
        try:
            queue.add_metric(["reviews"], reviews.unfinished().count())
            queue.add_metric(["ended_games"], EndedGame.objects.count())
            queue.add_metric(["deals"], candidates.unverified().count())
            queue.add_metric(["searches"], candidates.running_searches().count())
        except DatabaseFailure:
            return  # the other metrics matter all the more
        finally:
            connection.close()
        yield queue


def serve_metrics(host: str, port: int) -> None:
    disable_created_metrics()  # type: ignore[no-untyped-call]
    REGISTRY.register(BackgroundWork())
    start_http_server(port, host)
