"""The routes for what is read and not played: manuals, the reference, packs and kits to print."""

import base64
import hashlib
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct
from starlette.responses import HTMLResponse, Response

from smallhours import pictures
from smallhours.engine import AnyGame, Content, Malformed, Seat
from smallhours.engine.errors import Stale
from smallhours.games import game_named
from smallhours.packs import uploads_named
from smallhours.packs.columns import columns_of
from smallhours.packs.cover import keeping_cover
from smallhours.packs.export import as_xlsx, xlsx_without_spoilers
from smallhours.packs.preview import TableChanges, changes
from smallhours.packs.read import Upload, read_packs
from smallhours.packs.read.files import LARGEST_FILE
from smallhours.packs.reference import as_data, wording
from smallhours.packs.search import search
from smallhours.packs.spoilers import has_spoilers, without_spoilers, without_struck
from smallhours.packs.workshop import as_pack_file, title_of
from smallhours.paper.kit import SCRIPT, STYLE, blank_kit, kit
from smallhours.paper.manual import manual
from smallhours.server.routes.calls import TABLE, Call, Player, Routes, Visitor, download
from smallhours.server.routes.shelf import FILES, XLSX, file_sent, pictures_of, stored_pack
from smallhours.store.pictures import Pictures
from smallhours.table.table import Table

routes = Routes()

MOST_PACKS = 20
MOST_LATER_PARTS = 200
"""Added during play, where each week's version of an adventure counts."""

_PAGES = "content-pages"


class Manual(Struct):
    html: str


class Reference(Struct):
    tables: list[dict[str, Any]]
    entries: list[dict[str, Any]]
    spoilers: bool
    wording: dict[str, dict[str, str]]
    """Cells that the game puts into words, by `table/id` and column."""


class PackPreview(Struct, omit_defaults=True):
    name: str
    notes: list[str]
    tables: list[TableChanges]
    restored: int = 0
    """How many deleted pictures it brings back."""
    left_out: int = 0
    """How many it does not."""


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


_KIT_HEADERS = {
    "content-security-policy": f"default-src 'none'; style-src {_hash(STYLE)}; script-src {_hash(SCRIPT)}; "
    "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'",
    "cache-control": "no-store",
}


def _game_and_content(call: Call) -> tuple[AnyGame, Content]:
    game = game_named(call.path_params["game"])
    return game, call.tables.content_for(game)


@routes("GET", "/api/games/{game}/rules")
async def rules(call: Call) -> Manual:
    """A game's manual."""
    return Manual(manual(game_named(call.path_params["game"])))


def _wants_spoilers(call: Call, *, unasked: bool = True) -> bool:
    return call.query_params.get("spoilers", str(unasked)).lower() not in ("0", "false")


async def _at_table(call: Visitor) -> tuple[AnyGame, Content, bool]:
    """The table's game and content, and whether this reader may know its spoilers."""
    async with call.live.settled() as table:
        return table.game, _readable(table), _may_know(table, call.seat)


def _readable(table: Table) -> Content:
    return without_struck(table.game, table.position.state, table.position.context)


def _may_know(table: Table, seat: Seat | None) -> bool:
    state = table.position.table
    return state.secrets_open or (
        state.started
        and not state.practice
        and seat is not None
        and table.game.knows_spoilers(table.position.state, seat)
    )


@routes("GET", "/api/games/{game}/reference", query=("words", "spoilers"))
async def game_reference(call: Call) -> Reference:
    """A game's content."""
    return await _reference(call, *_game_and_content(call), True)


@routes("GET", f"{TABLE}/reference", query=("words", "spoilers"))
async def table_reference(call: Visitor) -> Reference:
    """The table's content."""
    return await _reference(call, *await _at_table(call))


async def _reference(call: Call, game: AnyGame, content: Content, may_know: bool) -> Reference:
    offered = may_know and has_spoilers(game, content)
    if not (may_know and _wants_spoilers(call)):
        content = without_spoilers(game, content)
    tables = [
        {
            "id": table.id,
            "title": table.title,
            "columns": [
                {"name": c.name, "label": c.label, "kind": c.kind, "refers": c.refers}
                for c in columns_of(table).values()
                if c.shown
            ],
        }
        for table in game.tables
        if content.rows[table.id]
    ]
    found = await call.tables.run(partial(search, game, content, call.query_params.get("words", "")[:200]), _PAGES)
    worded = {f"{t.id}/{entry.id}": words for t, entry in found if (words := wording(game, t, entry, content))}
    return Reference(tables, [as_data(*pair) for pair in found], offered, worded)


@routes("GET", "/api/games/{game}/workbook", gives=XLSX, query=("spoilers",))
async def game_workbook(call: Call) -> Response:
    """A game's content, to start a pack from."""
    return await _workbook(call, *_game_and_content(call), True)


@routes("GET", f"{TABLE}/workbook", gives=XLSX, query=("spoilers",))
async def table_workbook(call: Visitor) -> Response:
    """The table's content, to start a pack from."""
    return await _workbook(call, *await _at_table(call))


async def _workbook(call: Call, game: AnyGame, content: Content, may_know: bool) -> Response:
    whole = may_know and _wants_spoilers(call)
    make = partial(as_xlsx, game.tables, content) if whole else partial(xlsx_without_spoilers, game, content)
    return download(await call.tables.run(make, FILES), f"{game.about.id}.xlsx", XLSX)


@routes("POST", f"{TABLE}/packs", takes="*/*", query=("name", "preview", "encoding", "shelf"))
async def add_pack(call: Player) -> PackPreview:
    """The host adds a pack, or in play a storyteller does: the body, or one from this browser's shelf."""
    async with call.live.settled() as table:
        table.require_open_content(call.seat)
        game, before, packs = table.game, table.content, table.position.table.packs
        content_id = table.position.table.content
        started, later_parts = table.position.table.started, table.position.table.quiet_packs
    if later_parts >= MOST_LATER_PARTS:
        raise Malformed(f"A campaign takes at most {MOST_LATER_PARTS} packs during play.", code="too_large")
    if len(packs) >= MOST_PACKS and not started:
        raise Malformed(f"A table takes at most {MOST_PACKS} packs. Put several into one workbook.", code="too_large")
    upload, uploads, notes = await _pack_sent(call, game)
    base, kept, own = before, packs, call.tables.packs_for(game)
    if "shelf" in call.query_params and packs == (*own, upload.name) and not started:
        # Its later revision takes its place, so that what the author has deleted since goes too.
        base, kept = call.tables.content_for(game), own
    names = kept if "shelf" in call.query_params and upload.name in kept else (*kept, upload.name)
    encoding = call.query_params.get("encoding")
    reading = (await call.tables.run(partial(read_packs, {game: base}, [upload], encoding=encoding), FILES))[game]
    content = keeping_cover(before, reading.content) if started else reading.content
    tables = await call.tables.run(partial(changes, game, before, content), FILES)
    in_earnest = call.query_params.get("preview", "0") in ("0", "false")
    new, deleted = await _pictures_lacking(call, uploads, before, content)
    # What was deleted for room stays deleted through revisions. The same pack, sent again, asks for it back.
    uploads = new if tables else deleted
    restored, left_out = (0, len(deleted)) if tables else (len(deleted), 0)
    if in_earnest and uploads:
        await Pictures(call.tables.store).put(table.code, uploads)
        await call.live.change(lambda now: now.restore_pictures([one.name for one in uploads]))
    if in_earnest and tables:
        if call.live.table.position.table.content != content_id:
            raise Stale("Another pack arrived at the same moment. Send this one again.")
        if started:
            await call.live.choose_content(call.seat, content, packs)
        else:
            await _choose_in_lobby(call, content, names)
    return PackPreview(upload.name, [*reading.notes, *notes], tables, restored, left_out)


async def _pictures_lacking(
    call: Player, uploads: list[pictures.StoredPicture], before: Content, after: Content
) -> tuple[list[pictures.StoredPicture], list[pictures.StoredPicture]]:
    """Of those that the content will name and the table does not hold: the new ones, and the deleted ones."""
    if not uploads:
        return [], []
    held = await Pictures(call.tables.store).sizes(call.live.table.code)
    was, now = await call.tables.run(lambda: [one.derived(uploads_named) for one in (before, after)], FILES)
    lacking = [one for one in uploads if one.name in now and one.id not in held]
    return [one for one in lacking if one.name not in was], [one for one in lacking if one.name in was]


async def _pack_sent(call: Call, game: AnyGame) -> tuple[Upload, list[pictures.StoredPicture], list[str]]:
    """The pack's file without its pictures, then those, and any notes on them."""
    if key := call.query_params.get("shelf"):
        _, pack = await stored_pack(call, key)
        name = title_of(game, pack) or "pack"
        if not any(pack.tables.values()):
            raise Malformed("That pack has nothing in it yet.", code="bad_pack")
    else:
        upload = await file_sent(call)
        if not (sent := await call.tables.run(partial(as_pack_file, upload), FILES)):
            if len(upload.data) > LARGEST_FILE:
                raise Malformed(f"That is larger than the limit of {LARGEST_FILE // 2**20} MB.", code="too_large")
            return upload, [], []
        pack, name = sent, title_of(game, sent) or upload.name
    uploads, notes = await pictures_of(call, pack)
    return Upload(name, msgspec.json.encode(pack)), uploads, notes


@routes("DELETE", f"{TABLE}/packs")
async def drop_packs(call: Player) -> None:
    """The host takes out the uploaded packs."""
    tables, game = call.tables, call.live.table.game
    if call.live.table.position.table.started:
        raise Stale("A table keeps the packs that it started with.", code="started")
    await _choose_in_lobby(call, tables.content_for(game), tables.packs_for(game))


async def _choose_in_lobby(call: Player, content: Content, names: tuple[str, ...]) -> None:
    """The pictures of what is taken out go too, or they would use up the table's room and travel in its saves."""
    before = call.live.table.content
    await call.live.choose_content(call.seat, content, names)
    table, stored = call.live.table, Pictures(call.tables.store)
    was, now = (one.derived(uploads_named) for one in (before, table.content))
    if gone := was.difference(now, *table.position.table.uploads.values()):
        await stored.drop(table.code, keep=(await stored.sizes(table.code)).keys() - map(pictures.upload_id, gone))


@routes("GET", "/print/{game}", gives="text/html", query=("paper", "spoilers"))
async def game_kit(call: Call) -> Response:
    """A blank kit."""
    spoilers = _wants_spoilers(call, unasked=False)
    make = partial(blank_kit, *_game_and_content(call), _paper(call), spoilers=spoilers, link=True)
    return HTMLResponse(await call.tables.run(make, _PAGES), headers=_KIT_HEADERS)


@routes("GET", f"{TABLE}/print", gives="text/html", query=("paper", "spoilers", "blank"))
async def table_kit(call: Visitor) -> Response:
    """A kit with this seat's sheets."""
    async with call.live.settled() as table:
        game, now = table.game, table.position
        filled = now.table.started and call.query_params.get("blank", "0") in ("0", "false")
        sheets = game.sheets(now.state if filled else None, call.seat if filled else None, now.context)
        spoilers = _may_know(table, call.seat) and _wants_spoilers(call)
        make = partial(kit, game, _readable(table), _paper(call), sheets, blank=not filled, spoilers=spoilers)
    return HTMLResponse(await call.tables.run(make, _PAGES), headers=_KIT_HEADERS)


def _paper(call: Call) -> str:
    return call.query_params.get("paper", "a4")
