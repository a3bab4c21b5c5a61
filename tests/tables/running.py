"""Registries in this process, on a clock that the test winds."""

import asyncio
import json
import uuid
from contextlib import asynccontextmanager
from random import Random

from smallhours.blocking import Threads
from smallhours.store import open_store
from smallhours.table.keys import hash_token
from smallhours.tables.registry import TableRegistry
from tests.support.client import patched
from tests.support.play import NAMES


class Clock:
    def __init__(self):
        self.time = 1000.0

    def __call__(self):
        return self.time


class Page:
    def __init__(self):
        self.shown = None
        self.snapshots = 0
        self.dismissed = None

    def send(self, message):
        message = json.loads(message)
        self.snapshots += message["type"] == "snapshot"
        self.shown = patched(self.shown, message)

    def dismiss(self, error):
        self.dismissed = error


@asynccontextmanager
async def registry_on(clock, data, database=None, *, beating=True):
    # Seeded, since one night in twenty opens with a Threat that starts a second clock.
    tables = TableRegistry(await open_store(data, database), now=clock, run=Threads(), rng=Random(1))
    running = asyncio.create_task(tables.keep_time() if beating else asyncio.sleep(0))
    try:
        yield tables
    finally:
        running.cancel()
        await tables.close()


async def seat_group(tables, players=3):
    live = await tables.get(await tables.create("night-out", {}))
    for seat, name in enumerate(NAMES[:players], 1):
        await live.change(lambda table, seat=seat, name=name: table.sit(name, f"token {seat}"))
    return live


async def open_page(live, seat=None):
    page = Page()
    await live.attach(page, seat and hash_token(f"token {seat}"))
    return page


async def do(live, seat, action, **args):
    async with live.settled() as table:
        offer = next(offer for offer in table.offers(seat) if offer.action == action)
    return await live.play(seat, hash_token(f"token {seat}"), uuid.uuid4().hex, offer.id, args)


async def step(live):
    table = live.table
    await do(live, *next((seat, o.action) for seat in table.position.people() for o in table.offers(seat) if o.due))


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)
