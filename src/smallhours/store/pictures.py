"""Uploaded pictures. Each is kept for a holder: a table, by its code, or a pack on a shelf, as `shelf:OWNER:PACK`."""

from collections.abc import Collection, Iterable

from smallhours.pictures import StoredPicture, require_room
from smallhours.store.base import Store

_PUT = "INSERT INTO pictures VALUES (:holder, :id{0}, :code, :body{0}) ON CONFLICT DO NOTHING"
_MAKE_ROOM = "Each of you can delete your own: Menu, Show a picture, Make room. In the lobby, take the packs out."


class Pictures:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def put(self, holder: str, uploads: Iterable[StoredPicture]) -> None:
        """All of them, or none if the holder has no room. A table's go with it; `Conflict` if it has gone already."""
        held, on_a_shelf = await self.sizes(holder), holder.startswith("shelf:")
        fresh = {key: upload.data for upload in uploads if (key := upload.id) not in held}
        if not fresh:
            return
        whose, advice = ("A pack", "") if on_a_shelf else ("A table", _MAKE_ROOM)
        require_room([*held.values(), *map(len, fresh.values())], whose, advice)
        values: dict[str, object] = {"holder": holder, "code": None if on_a_shelf else holder}
        for index, (key, data) in enumerate(fresh.items()):
            values |= {f"id{index}": key, f"body{index}": data}
        await self._store.transact(*map(_PUT.format, range(len(fresh))), **values)

    async def get(self, holder: str, key: str) -> StoredPicture | None:
        sql = "SELECT body FROM pictures WHERE holder = :holder AND id = :id"
        rows = await self._store.query(sql, holder=holder, id=key)
        return StoredPicture(bytes(rows[0][0])) if rows else None

    async def all(self, holder: str) -> dict[str, StoredPicture]:
        rows = await self._store.query("SELECT id, body FROM pictures WHERE holder = :h ORDER BY id", h=holder)
        return {key: StoredPicture(bytes(body)) for key, body in rows}

    async def sizes(self, holder: str) -> dict[str, int]:
        """In bytes, by id."""
        return dict(await self._store.query("SELECT id, length(body) FROM pictures WHERE holder = :h", h=holder))

    async def drop(self, holder: str, keep: Collection[str] = ()) -> None:
        await self.delete(holder, [key for key in await self.sizes(holder) if key not in keep])

    async def delete(self, holder: str, keys: Iterable[str]) -> None:
        if gone := {f"id{index}": key for index, key in enumerate(keys)}:
            sql = f"DELETE FROM pictures WHERE holder = :holder AND id IN ({', '.join(f':{name}' for name in gone)})"
            await self._store.transact(sql, holder=holder, **gone)
