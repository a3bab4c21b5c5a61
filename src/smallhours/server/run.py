"""Starting and stopping the server."""

import asyncio
import errno
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from smallhours.engine import Refusal
from smallhours.engine.errors import Unavailable
from smallhours.server.app import make_app
from smallhours.server.hall import Hall
from smallhours.server.settings import DEFAULT_PORT, Settings
from smallhours.server.wire import LARGEST_MESSAGE
from smallhours.store import open_store

_SPARE_PORTS = 20


def listen(host: str, port: int | None) -> socket.socket:
    """With no port named, the default or the next that is free. A named port is that port or an error."""
    *spare, last = [port] if port is not None else [*range(DEFAULT_PORT, DEFAULT_PORT + _SPARE_PORTS), 0]
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in spare:
        with suppress(OSError):
            return socket.create_server((host, candidate), family=family, backlog=2048)
    try:
        return socket.create_server((host, last), family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise Unavailable(
                f"Port {last} is in use. Name another, or leave out --port to take a free one."
            ) from error
        raise Unavailable(f"Can't listen on {host!r}, port {last}: {error}.") from error


def serve(settings: Settings, ready: Callable[[int], None]) -> None:
    """Serve until told to stop. `ready` is given the port, once connections are taken."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    # uvicorn stops cleanly on a signal and then raises it again, which must not cut short the saving that follows.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: None)
    if sys.platform == "win32":
        asyncio.run(_serve(settings, ready))
    else:
        import uvloop

        uvloop.run(_serve(settings, ready))


async def _serve(settings: Settings, ready: Callable[[int], None]) -> None:
    with listen(settings.host, settings.port) as listener:
        store = await open_store(settings.data, settings.database)
        hall = Hall(store, settings)
        config = uvicorn.Config(
            make_app(hall),
            ws="websockets-sansio",
            ws_max_size=LARGEST_MESSAGE,
            ws_per_message_deflate=False,
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=5,
        )
        keeping_time = asyncio.create_task(hall.keep_time())
        server = uvicorn.Server(config)
        try:
            with server.capture_signals():
                ready(listener.getsockname()[1])
                await server.serve([listener])
        finally:
            keeping_time.cancel()
            with suppress(Refusal):
                await hall.save_clocks()
            await store.close()
