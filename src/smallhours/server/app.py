"""The routes and middleware, put together around one hall."""

from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from smallhours.server import keeping, library, live, pages, play, seats
from smallhours.server.hall import Hall
from smallhours.server.wire import error_reply

_ROUTES = [
    *live.ROUTES,
    *play.ROUTES,
    *seats.ROUTES,
    *keeping.ROUTES,
    *library.ROUTES,
    *pages.ROUTES,
]

_HEADERS = {
    "content-security-policy": "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'self'; "
    "form-action 'self'; frame-ancestors 'self'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
}


class _Guarded:
    """Gives every reply its security headers, and every error the protocol's shape."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            await self._app(scope, receive, send_with_headers)
        except ClientDisconnect:
            return
        except Exception as error:
            response = await error_reply(Request(scope), error)
            await response(scope, receive, send_with_headers)


def make_app(hall: Hall) -> Starlette:
    middleware = [Middleware(_Guarded), Middleware(GZipMiddleware, compresslevel=6)]
    app = Starlette(routes=_ROUTES, middleware=middleware, exception_handlers={HTTPException: error_reply})
    app.state.hall = hall
    return app
