"""A table's link, and requests to the server behind it."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qs, urlsplit

import httpx
from msgspec import Struct

from smallhours.engine import Malformed, Refusal
from smallhours.table.keys import read_code

_TABLE_PATH = re.compile(r"(.*)/(?:t|api/tables)/([^/]+)(?:/screen|/live)?/?")
_PATIENCE = 10


class Address(Struct, frozen=True):
    server: str
    """With any sub-path, and no slash at the end."""
    code: str

    @property
    def link(self) -> str:
        return f"{self.server}/t/{self.code}"

    @property
    def socket(self) -> str:
        return f"ws{self.server.removeprefix('http')}/api/tables/{self.code}/live"

    @property
    def secure(self) -> bool:
        """Plain http is a home network's, which no proxy of this machine's could reach."""
        return self.server.startswith("https:")

    async def request(
        self, method: str, route: str = "", body: Mapping[str, object] | None = None, *, token: str | None = None
    ) -> dict[str, Any]:
        url = f"{self.server}/api/tables/{self.code}/{route}".removesuffix("/")
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        try:
            # Loading certificates is slow, and plain http has no use for them.
            async with httpx.AsyncClient(timeout=_PATIENCE, trust_env=self.secure, verify=self.secure) as client:
                response = await client.request(method, url, json=body, headers=headers)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            cause = str(error).rstrip(".") or "it did not answer in time"
            raise Refusal(f"Can't reach {self.server}: {cause}.", code="unreachable") from error
        try:
            reply = dict(response.json()) if response.content else {}
            if response.is_success:
                return reply
            raise Refusal(str(reply["error"]["message"]), code=str(reply["error"]["code"]))
        except (ValueError, TypeError, KeyError):
            cause = (
                f"sends visitors on to {response.next_request.url}" if response.next_request else "is no Small Hours"
            )
            raise Refusal(f"{self.server} {cause} (HTTP {response.status_code}).", code="unreachable") from None


def read_link(link: str) -> tuple[Address, str | None]:
    """The table that a link names, and the claim in it if there is one."""
    try:
        parts = urlsplit(link.strip() if "://" in link else f"http://{link.strip()}")
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or not (path := _TABLE_PATH.fullmatch(parts.path)):
        raise Malformed("That is not a table's link. One looks like http://192.168.1.20:8421/t/BCDFGH.")
    address = Address(f"{parts.scheme}://{parts.netloc}{path[1]}", read_code(path[2].replace("%20", " ")))
    return address, parse_qs(parts.fragment).get("claim", [None])[0]
