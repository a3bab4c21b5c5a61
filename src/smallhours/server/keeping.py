"""The routes for what people keep: stories, saves and keepsakes; and for deleting a table."""

import asyncio

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from smallhours.engine import Malformed
from smallhours.engine.errors import Unknown
from smallhours.server.seats import claim_link
from smallhours.server.wire import download, hall_of, raw_body, reply, seated, visitor
from smallhours.store import FORMAT
from smallhours.store.savefile import LARGEST_KEEPSAKE, LARGEST_SAVE, KeepsakeFile, read_keepsake
from smallhours.table.archive import try_out
from smallhours.table.story import Story

_STORY_FORMS = {"md": (Story.markdown, "text/markdown"), "html": (Story.html, "text/html")}


async def story(request: Request) -> Response:
    room, seat = await visitor(request)
    form = request.path_params["form"]
    if form not in _STORY_FORMS:
        raise Unknown("A story comes as story.md or story.html.")
    write, media_type = _STORY_FORMS[form]
    async with room.settled() as table:
        records = await hall_of(request).archive.records(table.code, upto=table.version)
        told = Story(table, seat, records)
    return download(await asyncio.to_thread(write, told), f"{table.game.about.id}-{table.code}.{form}", media_type)


async def save(request: Request) -> Response:
    room, seat = await seated(request)
    hall, table = hall_of(request), room.table
    await room.change(lambda table: table.note_save(seat))
    await hall.save_clocks()
    name = f"{table.game.about.id}-{table.code}.smallhours.json"
    return download(await hall.archive.export(table.code), name, "application/json")


async def restore(request: Request) -> Response:
    arrival = await asyncio.to_thread(try_out, await raw_body(request, LARGEST_SAVE), "That file")
    table, claims = await hall_of(request).archive.restore(arrival)
    links = [claim_link(request, table, seat, claim) for seat, claim in claims.items()]
    return reply({"code": table.code, "claims": links}, 201)


async def delete(request: Request) -> Response:
    room, seat = await seated(request)
    room.table.require_host(seat, "delete the table")
    await hall_of(request).delete(room)
    return Response(status_code=204)


async def keepsakes(request: Request) -> Response:
    room, seat = await seated(request)
    async with room.settled() as table:
        kept = table.game.keepsakes(table.at.state, seat) if table.at.table.started else ()
        game = table.game.about.id
        return reply(
            [{"id": k.id, "label": k.label, "file": KeepsakeFile("keepsake", FORMAT, game, k.data)} for k in kept]
        )


async def bring(request: Request) -> Response:
    room, seat = await seated(request)
    file, about = read_keepsake(await raw_body(request, LARGEST_KEEPSAKE), "That file"), room.table.game.about
    if file.game != about.id:
        raise Malformed(f"That file is from another game, and this table plays {about.name}.", code="bad_save")
    try:
        await room.change(lambda table: table.bring(seat, file.data))
    except msgspec.ValidationError as error:
        raise Malformed(f"That file is damaged ({error}).", code="bad_save") from error
    return reply({"version": room.table.version})


ROUTES = [
    Route("/api/tables/{code}/story.{form}", story),
    Route("/api/tables/{code}/save", save, methods=["POST"]),
    Route("/api/saves", restore, methods=["POST"]),
    Route("/api/tables/{code}", delete, methods=["DELETE"]),
    Route("/api/tables/{code}/keepsakes", keepsakes),
    Route("/api/tables/{code}/keepsakes", bring, methods=["POST"]),
]
