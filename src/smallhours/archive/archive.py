"""Between tables and a store: loading, storing, exporting and importing."""

import base64
import logging
from collections.abc import Callable, Sequence
from random import Random
from weakref import WeakValueDictionary

import msgspec
from msgspec import Raw

from smallhours.archive.importing import PackedSave
from smallhours.archive.rows import checkpoint_of, row_of
from smallhours.archive.story_export import Story
from smallhours.blocking import Runner
from smallhours.engine import AnyGame, Content, Seat
from smallhours.engine.errors import Unavailable
from smallhours.games import game_named
from smallhours.packs import freeze, thaw
from smallhours.pictures import MEDIA_TYPE, upload_id
from smallhours.store import FORMAT, Append, Conflict, Row, Store, Stored
from smallhours.store.pictures import Pictures
from smallhours.store.savefile import Save, bad_save, written
from smallhours.table.events import ContentChosen, Record
from smallhours.table.history import Checkpoint, History, decode_record, replayed
from smallhours.table.keys import new_code, no_table
from smallhours.table.table import Table, content_id

_log = logging.getLogger(__name__)
_encode = msgspec.json.Encoder().encode
_NO_END = 2**31 - 1
_A_FEW = 200
"""Records that are quicker to read on the spot than to hand to a thread, or than to load their table afresh."""


class Archive:
    def __init__(self, store: Store, rng: Random | None = None, run: Runner | None = None) -> None:
        self._run = run or Runner()
        self.store = store
        self.rng = rng
        # Tables that play with the same content share one copy of it.
        self._contents: WeakValueDictionary[str, Content] = WeakValueDictionary()

    async def add(self, table: Table) -> None:
        """Store a table that has just been opened."""
        rows = [row_of(record) for record in table.history.recent]
        await self.store.create(
            table.code, table.game.about.id, rows, {table.position.table.content: table.content.derived(freeze)}
        )
        # A group that plays again keeps its content, and so the pictures that the content names.
        if earlier := table.position.table.previous:
            pictures, frozen = Pictures(self.store), table.content.derived(freeze)
            named = [key for key in await pictures.sizes(earlier) if key.encode() in frozen]
            await pictures.put(table.code, [found for key in named if (found := await pictures.get(earlier, key))])

    async def illustrate(self, code: str, story: Story) -> None:
        """Give a tale the uploaded pictures that it shows."""
        found = {}
        for name in await self._run(lambda: story.pictures, "saves"):
            if (key := upload_id(name)) and (upload := await Pictures(self.store).get(code, key)):
                found[name] = f"data:{MEDIA_TYPE};base64,{base64.b64encode(upload.data).decode()}"
        story.uploads = found

    async def add_content(self, code: str, content: Content) -> None:
        try:
            await self.store.put_content(code, content_id(content), content.derived(freeze))
        except Conflict as error:
            raise no_table(code) from error

    async def append(self, table: Table, record: Record, stored_floor: int, through: Append) -> None:
        await through(table.code, row_of(record), checkpoint_of(table, stored_floor))

    async def load(self, code: str) -> Table:
        stored = await self.store.load(code)
        if stored is None:
            raise no_table(code)
        if stored.format > FORMAT:
            raise Unavailable(
                f"Table {code} is from a newer Small Hours (format {stored.format}).", code="newer_format"
            )
        try:
            game = game_named(stored.game)
            history = await self._history(code, game, stored)
            table = Table(code, history, await self._content(game, history.table.content), self.rng)
            table.keep_time(0, attended=False)
        except Unavailable:
            raise
        except Exception as error:
            _log.error("A stored table is damaged: %s", type(error).__name__)
            message = f"Table {code} is damaged and can't be opened. It has been left as it is; restore a backup."
            raise Unavailable(message, code="damaged") from error
        table.clocks.resume(stored.clocks, 0)
        return table

    def rebuild(self, table: Table, floor: Checkpoint, records: Sequence[Record], content: Content) -> Table:
        """The table as it stood after these records, made from memory alone."""
        history = History(table.game, _encode(floor))
        history.replay(records)
        return Table(table.code, history, content, self.rng)

    async def follow(self, table: Table, each: Callable[[Record], None]) -> bool:
        """Give the table what has been stored since its last record. False if it has to be loaded afresh instead."""
        rows = await self.store.rows(table.code, table.version - 1, table.version + _A_FEW)
        # The last known record is read too: the table may have been deleted, or put back from a save or a backup.
        if not 0 < len(rows) <= _A_FEW or rows[0].body != _encode(table.history.recent[-1]):
            return False
        for row in rows[1:]:
            try:
                record = decode_record(row.body)
                for event in record.table:
                    if isinstance(event, ContentChosen):
                        table.position.content = await self._content(table.game, event.content)
                table.follow(record)
            except Unavailable:
                raise
            except Exception:
                return False
            each(record)
        return True

    async def records(self, code: str, after: int = 0, upto: int = _NO_END) -> list[Record]:
        rows = await self.store.rows(code, after, upto)
        try:
            return _decoded(rows) if len(rows) <= _A_FEW else await self._run(lambda: _decoded(rows))
        except (ValueError, TypeError) as error:
            raise Unavailable(f"Part of table {code}'s past is damaged.", code="damaged") from error

    async def export(self, code: str) -> bytes:
        """The records go out as they were stored, so a save can leave nothing out."""
        stored = await self.store.load(code)
        if stored is None:
            raise no_table(code)
        table = await self.load(code)
        content = table.position.table.content
        contents = {content: Raw(await self.store.content(content) or b"{}")}
        clocks = msgspec.json.decode(table.clocks.checkpoint(0))
        records = [Raw(row.body) for row in await self.store.rows(code, 0, _NO_END)]
        pictures = {key: upload.data for key, upload in (await Pictures(self.store).all(code)).items()}
        save = Save("save", FORMAT, stored.game, code, contents, clocks, records, pictures)
        return await self._run(lambda: written(save), "saves")

    async def restore(self, save: PackedSave, *, keep_code: bool = True) -> tuple[Table, dict[Seat, str]]:
        """Store a save as a new table, under its old code if that is free, with a claim to each person's seat."""
        code = save.code if keep_code else new_code()
        while await self.store.holds(code):
            code = new_code()
        try:
            await self.store.create(code, save.game, save.rows(), save.contents, save.clocks, save.checkpoint)
        except Conflict as error:
            raise bad_save(save.name, "holds the same move twice") from error
        try:
            await Pictures(self.store).put(code, save.pictures)
            return await self.load(code), save.claims
        except Unavailable:
            await self.store.delete(code)
            raise

    async def _history(self, code: str, game: AnyGame, stored: Stored) -> History:
        if stored.checkpoint:
            try:
                history = History(game, stored.checkpoint)
                history.replay(decode_record(row.body) for row in stored.rows)
            except Exception:
                _log.info("A checkpoint can't be used, so its table is read from the start.")
            else:
                return history
        elif len(stored.rows) <= _A_FEW:
            return replayed(game, _decoded(stored.rows))
        records = await self.records(code)
        return await self._run(lambda: replayed(game, records))

    async def _content(self, game: AnyGame, content_id: str) -> Content:
        content = self._contents.get(content_id)
        if content is None:
            content = self._contents[content_id] = thaw(game, await self.store.content(content_id) or b"")
        return content


def _decoded(rows: Sequence[Row]) -> list[Record]:
    return [decode_record(row.body) for row in rows]
