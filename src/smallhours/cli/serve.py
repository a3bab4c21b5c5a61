"""`smallhours serve`."""

import os
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from smallhours.cli.tables import Data, Database
from smallhours.engine import Malformed


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on. The default is all of them.")] = "0.0.0.0",
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="Default: 8421, or the next free port.")] = None,
    data: Data = None,
    database: Database = None,
    public_url: Annotated[str | None, typer.Option(help="The address for links and QR codes, behind a proxy.")] = None,
    pack: Annotated[list[Path] | None, typer.Option(help="A pack for every new table. May be repeated.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the first page in a browser.")] = True,
) -> None:
    """Start the table, and show the address for phones."""
    from smallhours.games import all_games
    from smallhours.packs import contents_for
    from smallhours.server import run
    from smallhours.server.addresses import reachable_host
    from smallhours.server.settings import Settings

    if public_url is not None and not (public_url.startswith(("http://", "https://")) and urlsplit(public_url).netloc):
        raise Malformed(f"--public-url takes a whole address, such as https://example.org/table, not {public_url!r}.")
    settings = Settings(
        host=host,
        port=port,
        data=data,
        database=database,
        public_url=public_url,
        contents=contents_for(all_games(), pack) if pack else {},
        packs=tuple(path.name for path in pack or ()),
    )

    def ready(port: int) -> None:
        address = public_url or f"http://{reachable_host(host)}:{port}/"
        _announce(address, f", served on port {port}" if public_url else "")
        if browser:
            # Not the home-network address: the browser keeps seats by address, and that one changes between homes.
            here = f"http://localhost:{port}/" if host == "0.0.0.0" else address
            threading.Thread(target=_open_browser, args=(here,), daemon=True).start()

    run.serve(settings, ready)


def _announce(address: str, detail: str) -> None:
    import segno

    from smallhours.server.addresses import is_local

    print(f"Small Hours is at {address}{detail}")
    if is_local(urlsplit(address).hostname or ""):
        print("Only this machine can reach that address.")
    else:
        print("Scan this with a phone on the same network:\n")
        segno.make_qr(address).terminal(compact=sys.stdout.encoding.lower().startswith("utf"), border=2)
    print("Every move is saved. Ctrl-C stops the server.", flush=True)


def _open_browser(address: str) -> None:
    # With no display, Python would start a text browser in the very terminal that shows the QR code.
    if sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        webbrowser.open(address)
