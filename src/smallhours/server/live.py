"""The socket: moves in, updates out."""

import asyncio
from collections import deque
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from smallhours.engine import Seat
from smallhours.server.room import Room
from smallhours.server.wire import Move, bearer, decode, explained, hall_of, no_seat, room_of
from smallhours.table.keys import lock_for

_PROTOCOL = "smallhours"
_TOKEN_PREFIX = "token."
_MOST_QUEUED = 500
"""A reader this far behind is cut off. It reconnects to a fresh snapshot, which costs less than the backlog."""
_TRY_AGAIN_LATER = 1013


class _Envelope(Struct, frozen=True):
    type: str = "move"
    id: Any = None


class Outbox:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._queued: deque[str] = deque()
        self._ready = asyncio.Event()
        self._closing: int | None = None

    def send(self, text: str) -> None:
        if self._closing is None:
            self._queued.append(text)
            if len(self._queued) > _MOST_QUEUED:
                self._queued.clear()
                self._closing = _TRY_AGAIN_LATER
            self._ready.set()

    def tell(self, **message: object) -> None:
        self.send(msgspec.json.encode(message).decode())

    def dismiss(self, refusal: Exception) -> None:
        status, details = explained(refusal)
        self.tell(type="error", error=details)
        self._closing = 4000 + status

    async def run(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError, OSError):
            while self._closing is None or self._queued:
                await self._ready.wait()
                self._ready.clear()
                while self._queued:
                    await self._socket.send_text(self._queued.popleft())
            await self._socket.close(self._closing)


async def live(socket: WebSocket) -> None:
    protocols: list[str] = socket.scope["subprotocols"]
    await socket.accept(_PROTOCOL if _PROTOCOL in protocols else None)
    outbox = Outbox(socket)
    try:
        tokens = [offered.removeprefix(_TOKEN_PREFIX) for offered in protocols if offered.startswith(_TOKEN_PREFIX)]
        token = tokens[0] if tokens else bearer(socket)
        lock = None if token is None else lock_for(token)
        room = await room_of(socket)
        seat = await room.attach(outbox, lock)
    except Exception as error:
        outbox.dismiss(error)
        await outbox.run()
        return
    sending = asyncio.create_task(outbox.run())
    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            await _answer(message.get("text") or message.get("bytes") or "", socket, room, seat, lock, outbox)
    finally:
        room.detach(outbox, seat)
        sending.cancel()


async def _answer(
    data: str | bytes, socket: WebSocket, room: Room, seat: Seat | None, lock: str | None, outbox: Outbox
) -> None:
    move_id = None
    try:
        envelope = decode(data, _Envelope)
        move_id = envelope.id if isinstance(envelope.id, str) else None
        if envelope.type == "ping":
            async with room.settled() as table:
                clocks = table.clocks.shown_to(seat, hall_of(socket).now())
                outbox.tell(type="pong", version=table.version, clocks=clocks)
            return
        move = decode(data, Move)
        if seat is None or lock is None:
            raise no_seat()
        version = await room.play(seat, lock, move.id, move.offer, move.args or {})
    except Exception as error:
        outbox.tell(type="refused", id=move_id, error=explained(error)[1])
    else:
        outbox.tell(type="accepted", id=move_id, version=version)


ROUTES = [WebSocketRoute("/api/tables/{code}/live", live)]
