"""The seats that this user has taken at servers' tables, kept as a browser keeps its own."""

import hashlib
import os
from pathlib import Path

import msgspec

from smallhours.engine import Malformed
from smallhours.terminal.address import Address


class Keyring:
    """A file for each table, readable by its owner alone: tokens by name, the latest last."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise Malformed(f"Can't keep your seat in {folder}: {error.strerror}. Name another with --data.") from error

    def token(self, address: Address, name: str | None) -> str | None:
        tokens = self._read(address)
        return tokens.get(name.casefold()) if name else next(reversed(tokens.values()), None)

    def keep(self, address: Address, name: str, token: str) -> None:
        tokens = {known: kept for known, kept in self._read(address).items() if known != name.casefold()}
        path = self._path(address)
        draft = path.with_suffix(f".{os.getpid()}")
        try:
            draft.touch(mode=0o600)
            draft.write_bytes(msgspec.json.encode(tokens | {name.casefold(): token}))
            draft.replace(path)
        except OSError as error:
            raise Malformed(f"Can't keep your seat in {self._folder}: {error.strerror}.") from error

    def _read(self, address: Address) -> dict[str, str]:
        try:
            return msgspec.json.decode(self._path(address).read_bytes(), type=dict[str, str])
        except (OSError, ValueError):
            return {}

    def _path(self, address: Address) -> Path:
        return self._folder / f"{address.code}-{hashlib.sha256(address.server.encode()).hexdigest()[:12]}.json"
