"""Figures for the operator, on a port of their own. None names a table or a person."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sized
from itertools import accumulate

from smallhours.engine.errors import Unavailable

_BOUNDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, float("inf"))


class Tally:
    """Plain numbers, which cost a move far less than the client library's locks would."""

    def __init__(self) -> None:
        self.requests = 0
        self.loads = 0
        self.sockets = 0
        self.slow_readers = 0
        self.refusals: Counter[str] = Counter()
        self.changes = [0] * len(_BOUNDS)
        self.change_seconds = 0.0

    def changed(self, seconds: float) -> None:
        self.changes[bisect_left(_BOUNDS, seconds)] += 1
        self.change_seconds += seconds


def publish(tally: Tally, rooms: Sized, host: str, port: int) -> Callable[[], None]:
    """Start serving them. Returns what stops that."""
    from prometheus_client import CollectorRegistry, Metric, ProcessCollector, start_http_server
    from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
    from prometheus_client.registry import Collector
    from prometheus_client.utils import floatToGoString

    class Figures(Collector):
        def collect(self) -> Iterator[Metric]:
            yield GaugeMetricFamily("smallhours_tables_in_memory", "Tables in memory.", len(rooms))
            yield GaugeMetricFamily("smallhours_sockets", "Open sockets.", tally.sockets)
            yield CounterMetricFamily("smallhours_requests", "HTTP requests.", tally.requests)
            yield CounterMetricFamily("smallhours_loads", "Tables read from the database.", tally.loads)
            yield CounterMetricFamily("smallhours_slow_readers", "Sockets cut off for not reading.", tally.slow_readers)
            refusals = CounterMetricFamily("smallhours_refusals", "Refusals, by error code.", labels=["error"])
            for code, count in dict(tally.refusals).items():
                refusals.add_metric([code], count)
            yield refusals
            buckets = list(zip(map(floatToGoString, _BOUNDS), accumulate(tally.changes), strict=True))
            about = "From a move's arrival until it is saved."
            yield HistogramMetricFamily("smallhours_move_seconds", about, buckets, tally.change_seconds)

    registry = CollectorRegistry()
    registry.register(Figures())
    ProcessCollector(registry=registry)
    try:
        server, _ = start_http_server(port, host, registry)
    except (OSError, UnicodeError) as error:
        raise Unavailable(f"Can't serve metrics on {host!r}, port {port}: {error}.") from error
    return server.shutdown
