"""Prometheus metrics. The worker has no port, so it has a registry of its own, which web processes fetch and export."""

from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from lobby.core.messages import Stats

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)

WEB = CollectorRegistry()
ProcessCollector(registry=WEB)
SOCKETS = Gauge("gofish_sockets", "Sockets open on this web process.", registry=WEB)
SOCKETS_REFUSED = Counter("gofish_sockets_refused", "Sockets that were not let in.", ["reason"], registry=WEB)
SOCKETS_CLOSED = Counter("gofish_sockets_closed", "Sockets that the server closed.", ["reason"], registry=WEB)
FRAMES_REFUSED = Counter("gofish_frames_refused", "Frames over a socket's rate.", registry=WEB)
PAGES_REFUSED = Counter("gofish_pages_refused", "HTTP requests over a limit.", ["status"], registry=WEB)
MOVE_SECONDS = Histogram(
    "gofish_move_seconds", "From reading an ask to hearing that it is stored.", buckets=_SECONDS, registry=WEB
)
WORKER_UP = Gauge("gofish_worker_up", "Whether the worker answered this scrape.", registry=WEB)

WORKER = CollectorRegistry()
ProcessCollector(namespace="gofish_worker", registry=WORKER)
COMMIT_SECONDS = Histogram("gofish_commit_seconds", "Time to store one batch.", buckets=_SECONDS, registry=WORKER)
COMMIT_FAILURES = Counter("gofish_commit_failures", "Attempts to store a batch that failed.", registry=WORKER)


class WorkerMetrics(Collector):
    """Built at each scrape from the manager's plain counters, which cost a command less than Prometheus's would."""

    def __init__(self, stats: Stats, waiting: int) -> None:
        self._stats = stats
        self._waiting = waiting

    def text(self) -> str:
        return generate_latest(self).decode()

    def collect(self) -> Iterator[Metric]:
        stats = self._stats
        yield GaugeMetricFamily("gofish_rooms", "Open rooms.", stats.rooms)
        yield GaugeMetricFamily("gofish_sessions", "Identified sockets, on all web processes.", stats.sockets)
        yield GaugeMetricFamily("gofish_queue_depth", "Inputs waiting for the worker.", self._waiting)
        yield _counted("gofish_commands", "Commands handled.", "command", stats.commands)
        yield _counted("gofish_refusals", "Commands refused.", "code", stats.refusals)
        yield from WORKER.collect()


def _counted(name: str, meaning: str, label: str, counts: dict[str, int]) -> Metric:
    family = CounterMetricFamily(name, meaning, labels=[label])
    for value, count in counts.items():
        family.add_metric([value], count)
    return family
