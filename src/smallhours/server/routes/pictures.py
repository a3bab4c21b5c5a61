"""The routes for people's own pictures at a table."""

from typing import Annotated

from msgspec import Meta, Struct
from starlette.responses import Response

from smallhours.engine.errors import Unknown
from smallhours.pictures import LARGEST_UPLOAD, MEDIA_TYPE, upload_id
from smallhours.pictures.worker import decode_apart
from smallhours.server.routes.calls import TABLE, Player, Routes, Visitor
from smallhours.store import Conflict
from smallhours.store.pictures import Pictures
from smallhours.table.actions.pictures import held_elsewhere
from smallhours.table.keys import no_table
from smallhours.table.story import Teller

routes = Routes()
making_room = Routes(private=True)


class Uploaded(Struct):
    id: str


class Deletable(Struct):
    id: str
    size: int
    used: bool
    """Whether the story or the game has it."""


class Deleting(Struct):
    ids: Annotated[set[str], Meta(min_length=1)]


@routes("POST", f"{TABLE}/pictures", 201, takes="image/*")
async def upload(call: Player) -> Uploaded:
    """Upload a picture, which only this seat can fetch until it is shown."""
    [picture] = (await decode_apart(call.tables.run, {"That file": await call.read(LARGEST_UPLOAD)})).values()
    try:
        await Pictures(call.tables.store).put(call.live.table.code, [picture])
    except Conflict as error:
        raise no_table(call.live.table.code) from error
    await call.live.change(lambda table: table.add_picture(call.seat, picture.name))
    return Uploaded(picture.id)


@routes("GET", f"{TABLE}/pictures/{{id}}", gives=MEDIA_TYPE)
async def fetch(call: Visitor) -> Response:
    """A picture that the caller uploaded, or has been shown."""
    key, code = call.path_params["id"], call.live.table.code
    # A game goes on naming a deleted picture, and the store is quicker to ask than the story.
    picture = await Pictures(call.tables.store).get(code, key) if upload_id(name := f"upload:{key}") else None
    if not picture or not await _may_see(call, name):
        raise Unknown("No such picture has been shown to you.")
    return Response(picture.data, 200, call.reply_headers, MEDIA_TYPE)


async def _may_see(call: Visitor, name: str) -> bool:
    async with call.live.settled() as table:
        if (known := table.shows(call.seat, name)) is not None:
            return known
        past = table.copy()
    records = await call.tables.archive.records(past.code, upto=past.version)
    return name in await call.tables.run(lambda: Teller(past.position, call.seat).pictures(records), "saves")


@making_room("GET", f"{TABLE}/pictures")
async def deletable(call: Player) -> list[Deletable]:
    """The pictures that this seat may delete."""
    async with call.live.settled() as table:
        past = table.copy()
    records = await call.tables.archive.records(past.code, upto=past.version)
    found = await call.tables.run(lambda: past.deletable_pictures(call.seat, records), "saves")
    sizes, own = await Pictures(call.tables.store).sizes(past.code), past.position.table.uploads.get(call.seat, ())
    listed = ((name, name.removeprefix("upload:"), used) for name, used in found.items())
    # Its own are listed even with nothing stored, so that a deletion that failed halfway can be finished.
    return [Deletable(key, sizes.get(key, 0), used) for name, key, used in listed if key in sizes or name in own]


@making_room("POST", f"{TABLE}/pictures/delete")
async def delete(call: Player, body: Deleting) -> None:
    """Delete pictures for good: all of these, or none."""
    if not body.ids <= {one.id for one in await deletable(call)}:
        raise Unknown("One of those pictures has gone already, or is not yours to delete.")
    names = [f"upload:{key}" for key in sorted(body.ids)]
    async with call.live.settled() as table:
        gone = set(names) - held_elsewhere(table.position, call.seat)
        await Pictures(call.tables.store).delete(table.code, [name.removeprefix("upload:") for name in gone])
    await call.live.change(lambda table: table.delete_pictures(call.seat, names))
