"""Requests in and replies out: bodies, tokens and errors."""

import logging
import traceback
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from smallhours.engine import Illegal, Malformed, Refusal, Seat
from smallhours.engine.errors import Forbidden, Stale, Unauthorized, Unavailable, Unknown
from smallhours.server.hall import Hall
from smallhours.server.room import Room

T = TypeVar("T")

LARGEST_MESSAGE = 64 * 1024

_log = logging.getLogger(__name__)
_STATUSES = {
    Malformed: 400,
    Unauthorized: 401,
    Forbidden: 403,
    Unknown: 404,
    Stale: 409,
    Illegal: 422,
    Unavailable: 503,
}
_STATUSES_BY_CODE = {"too_large": 413, "too_fast": 429}

ClientId = Annotated[str, Meta(min_length=1, max_length=100, pattern=r"^[^\x00]*$")]


class Move(Struct, frozen=True):
    id: ClientId
    offer: str
    args: dict[str, Any] | None = None


def hall_of(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
    return hall


def bearer(connection: HTTPConnection) -> str | None:
    header = connection.headers.get("authorization")
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Unauthorized("The Authorization header must be “Bearer” and a seat's token.")
    return token.strip()


async def room_of(connection: HTTPConnection) -> Room:
    return await hall_of(connection).room(connection.path_params["code"])


async def visitor(request: Request) -> tuple[Room, Seat | None]:
    """The request's table, and its seat if it sent a token."""
    room, token = await room_of(request), bearer(request)
    if token is None:
        return room, None
    async with room.settled():
        return room, room.seat_for(token)


async def seated(request: Request) -> tuple[Room, Seat]:
    room, seat = await visitor(request)
    if seat is None:
        raise no_seat()
    return room, seat


def no_seat() -> Unauthorized:
    return Unauthorized("This takes a seat's token. Sit at the table first.")


async def raw_body(request: Request, largest: int) -> bytes:
    """The body, refused as soon as it is known to be too large."""
    declared = request.headers.get("content-length", "")
    body = bytearray()
    if not (declared.isdecimal() and int(declared) > largest):
        async for chunk in request.stream():
            body += chunk
            if len(body) > largest:
                break
        else:
            return bytes(body)
    limit = f"{largest // 2**20} MB" if largest >= 2**20 else f"{largest // 1024} kB"
    raise Malformed(f"That is larger than the limit of {limit}.", code="too_large")


def decode(data: bytes | str, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=shape)
    except msgspec.ValidationError as error:
        raise Malformed(f"The request has the wrong shape: {error}.") from error
    except RecursionError as error:
        raise Malformed("The request is nested too deeply.") from error
    except ValueError as error:
        raise Malformed("The request is not valid JSON in UTF-8.") from error


async def body(request: Request, shape: type[T]) -> T:
    return decode(await raw_body(request, LARGEST_MESSAGE) or b"{}", shape)


def reply(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, {"cache-control": "no-store"}, "application/json")


def download(data: bytes | str, name: str, media_type: str) -> Response:
    """A file to keep. Its name is ours, never a player's."""
    headers = {"content-disposition": f'attachment; filename="{name}"', "cache-control": "no-store"}
    return Response(data, headers=headers, media_type=media_type)


def explained(error: Exception) -> tuple[int, dict[str, str]]:
    """The status and the body of any error. A fault's own words may hold a secret, so they go nowhere."""
    if isinstance(error, HTTPException):
        code = "unknown" if error.status_code == 404 else "malformed"
        return error.status_code, {"code": code, "message": f"{error.detail}."}
    if isinstance(error, Refusal):
        status = _STATUSES_BY_CODE.get(error.code) or _STATUSES.get(type(error), 400)
        return status, {"code": error.code, "message": error.message}
    _log.error("%s in:\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    return 503, {"code": "fault", "message": "Small Hours ran into a fault of its own, and nothing has changed."}


async def error_reply(request: Request, error: Exception) -> Response:
    status, details = explained(error)
    response = reply({"error": details}, status)
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response
