"""The ways in which a request is turned down. Each names its cause, and none changes anything."""


class Refusal(Exception):
    """A request that was understood well enough to say why it cannot be met."""

    code = "refused"

    def __init__(self, message: str, *, code: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        if code is not None:
            self.code = code


class Malformed(Refusal):
    """The input has the wrong shape."""

    code = "malformed"


class Illegal(Refusal):
    """The input is well formed, and the rules forbid it."""

    code = "illegal"


class Stale(Refusal):
    """The table has moved on since this was possible."""

    code = "stale"


class Unknown(Refusal):
    """Nothing goes by that name."""

    code = "unknown"


class Unauthorized(Refusal):
    """The token opens no seat."""

    code = "unauthorized"


class Forbidden(Refusal):
    """This seat may not do that."""

    code = "forbidden"


class Unavailable(Refusal):
    """The request is fine, and the machine cannot serve it now."""

    code = "unavailable"
