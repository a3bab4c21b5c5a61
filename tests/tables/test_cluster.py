"""Two servers, one PostgreSQL."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress

import msgspec
import psycopg
import pytest

from smallhours.engine import Refusal
from smallhours.store import Conflict, Row
from smallhours.store import postgres as postgres_store
from smallhours.store.postgres_schema import KEEP_CONTENT
from smallhours.table.keys import hash_token
from smallhours.tables import registry
from smallhours.tables.limits import Limits
from smallhours.tables.presence import REPORT_LASTS
from tests.tables.running import Clock, do, open_page, registry_on, seat_group, step, until

pytestmark = pytest.mark.anyio


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def url(postgres):
    return postgres.new_database()


@pytest.fixture
async def registries(clock, url, monkeypatch):
    monkeypatch.setattr(registry, "BEAT", 0.01)
    async with registry_on(clock, None, url) as one, registry_on(clock, None, url) as other:
        yield one, other


async def split(registries, players=3):
    live = await seat_group(registries[0], players)
    return live, await registries[1].get(live.table.code)


def lose_word_of_moves(tables, monkeypatch):
    monkeypatch.setattr(tables.cluster, "changed", lambda *_: None)


async def start_the_clock(live):
    while not live.table.clocks.timers:
        await step(live)


def left(live, clock):
    return live.table.clocks.shown_to(None, clock())[0].left


async def test_a_page_follows_another_servers_moves_by_updates_alone(registries, clock):
    here, there = await split(registries)
    page = await open_page(there, 2)
    for _ in range(30):
        await step(here)
        await do(here, 2, "table.say")
    await until(lambda: page.shown["version"] == here.table.version)
    expected = json.loads(msgspec.json.encode(await here.snapshot(2)))
    assert all(page.shown[key] == expected[key] for key in ("view", "offers", "table", "headline"))
    assert page.shown["chronicle"][-20:] == expected["chronicle"][-20:]
    assert (page.snapshots, registries[1].counters.loads) == (1, 1)


async def test_a_request_sees_what_another_server_answered_even_if_word_of_it_is_lost(registries, monkeypatch):
    here, there = await split(registries)
    lose_word_of_moves(registries[1], monkeypatch)
    version = await do(here, 1, "table.start")
    assert (await registries[1].get(here.table.code)).table.version == version
    await do(here, 1, "table.say")
    [offer] = [offer for offer in here.table.offers(1) if offer.action == "table.say"]
    assert await there.play(1, hash_token("token 1"), "an offer from the other server", offer.id, {}) == version + 2


async def test_moves_at_the_same_moment_on_both_servers_all_count_and_one_sent_to_both_counts_once(registries):
    lives = await split(registries, players=4)
    page, before = await open_page(lives[1]), lives[0].table.version
    versions = await asyncio.gather(*(do(lives[seat % 2], seat, "table.say") for seat in (1, 2, 3, 4)))
    assert sorted(versions) == [before + 1, before + 2, before + 3, before + 4]
    [offer] = [offer for offer in (await lives[0].snapshot(1)).offers if offer.action == "table.start"]
    answers = await asyncio.gather(*(live.play(1, hash_token("token 1"), "tap", offer.id, {}) for live in lives))
    assert answers == [before + 5] * 2
    await until(lambda: page.shown["version"] == before + 5)
    assert page.snapshots == 1


async def test_a_move_that_loses_a_race_goes_next_however_busy_the_other_server_is(registries, url, monkeypatch):
    here, there = await split(registries)
    before, append, rivals = here.table.version, registries[1].archive.append, []
    queued = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"

    async def append_after_a_rival(*args):
        assert len(rivals) < 5, "it keeps losing"
        rivals.append(asyncio.create_task(do(here, 1, "table.say")))
        await until(lambda: rivals[-1].done() or db.execute(queued).fetchall())
        await append(*args)

    monkeypatch.setattr(registries[1].archive, "append", append_after_a_rival)
    monkeypatch.setattr(postgres_store, "_RESERVATION_LASTS", "60s")
    with psycopg.connect(url, autocommit=True) as db:
        assert await do(there, 2, "table.say") == before + 2
    assert await asyncio.gather(*rivals) == [before + 1, before + 3]


async def test_races_at_more_tables_than_a_server_has_connections_all_end_with_every_move_made(registries, monkeypatch):
    pairs = [await split(registries, players=2) for _ in range(postgres_store._CONNECTIONS + 2)]
    lose_word_of_moves(registries[1], monkeypatch)
    firsts = [await do(here, 1, "table.say") for here, _ in pairs]
    assert await asyncio.gather(*(do(there, 2, "table.say") for _, there in pairs)) == [n + 1 for n in firsts]


async def test_a_server_that_freezes_with_a_table_reserved_loses_it_and_writes_nothing_late(registries, monkeypatch):
    here, there = await split(registries)
    frozen, code, before = registries[0].store, here.table.code, here.table.version
    monkeypatch.setattr(postgres_store, "_RESERVATION_LASTS", "200ms")
    async with frozen.reserve(code) as append:
        monkeypatch.undo()
        assert await do(there, 2, "table.say") == before + 1
        with pytest.raises(Refusal, match="not answering"):
            await append(code, Row(before + 2, None, None, b"{}"), None)
    assert await do(here, 1, "table.say") == before + 2


@asynccontextmanager
async def line_that_dies(port, at):
    """A relay to this port that falls silent in the middle of these bytes. Gives its own port, and that event."""
    dead, ends = asyncio.Event(), []

    async def relay(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                writer.write(data.partition(at)[0])
                if at in data:
                    dead.set()
                    return

    async def serve(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        ends.extend((writer, far_writer))
        await asyncio.gather(relay(reader, far_writer), relay(far_reader, writer))

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        try:
            yield server.sockets[0].getsockname()[1], dead
        finally:
            for end in ends:
                end.close()


async def test_a_server_cut_off_in_the_middle_of_a_reserved_write_loses_the_table(
    registries, postgres, url, monkeypatch
):
    async def write():
        async with store.reserve(code) as append:
            await append(code, Row(before + 1, 1, "the last that is heard", b"{}"), None)

    live = await seat_group(registries[0])
    code, before = live.table.code, live.table.version
    monkeypatch.setattr(postgres_store, "_RESERVATION_LASTS", "1s")
    async with line_that_dies(postgres.port, at=b"the last that is heard") as (port, dead):
        store = postgres_store.PostgresStore(url.replace(f":{postgres.port}/", f":{port}/"))
        await store._pool.open()
        writing = asyncio.create_task(write())
        await until(dead.is_set)
        monkeypatch.undo()
        assert await do(live, 2, "table.say") == before + 1
    with pytest.raises(Refusal, match="not answering"):
        await writing
    await store.close()


async def test_the_database_looks_for_a_vanished_server_within_seconds(registries):
    limits = "SELECT current_setting('tcp_keepalives_idle')::int, current_setting('tcp_user_timeout')::int / 1000"
    [seconds] = await registries[0].store.query(limits)
    assert all(0 < one <= 10 for one in seconds)


async def test_a_database_that_reads_backslashes_the_old_way_keeps_a_table_whole(clock, url):
    with psycopg.connect(url) as db:
        db.execute(f"ALTER DATABASE {db.info.dbname} SET standard_conforming_strings = off")
    async with registry_on(clock, None, url) as tables:
        live = await seat_group(tables)
        assert (await tables.archive.load(live.table.code)).version == live.table.version


async def test_a_reservation_is_not_lent_to_another_move_on_the_same_server(registries):
    live = await seat_group(registries[0])
    store, code, before = registries[0].store, live.table.code, live.table.version
    async with store.reserve(code):
        with pytest.raises(Conflict):
            await store.append(code, Row(before + 1, None, None, b"{}"))


async def test_a_move_id_used_twice_takes_one_turn_however_busy_the_other_server_is(registries, monkeypatch):
    async def say():
        offer = next(offer.id for offer in there.table.offers(2) if offer.action == "table.say")
        return await there.play(2, hash_token("token 2"), "the same", offer, {})

    @asynccontextmanager
    async def reserve_after_a_rival(code):
        rivals.append(await do(here, 1, "table.say"))
        assert len(rivals) == 1
        async with reserve(code) as append:
            yield append

    here, there = await split(registries)
    first, reserve, rivals = await say(), registries[1].store.reserve, []
    monkeypatch.setattr(registries[1].store, "reserve", reserve_after_a_rival)
    assert (await say(), rivals) == (first, [first + 1])


async def test_a_move_that_is_refused_after_losing_a_race_leaves_the_table_free(registries, url, monkeypatch):
    here, there = await split(registries)
    lose_word_of_moves(registries[1], monkeypatch)
    await do(here, 1, "table.start")
    with pytest.raises(Refusal) as refused:
        await do(there, 1, "table.start")
    with psycopg.connect(url) as db:
        held = db.execute("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'").fetchall()
    assert (refused.value.code, held) == ("stale", [])
    assert await do(there, 2, "table.say") == (await registries[0].get(here.table.code)).table.version


async def test_a_reservation_holds_up_no_content_clock_or_deletion(registries, monkeypatch):
    monkeypatch.setattr(postgres_store, "_RESERVATION_LASTS", "60s")
    store, code = registries[1].store, await registries[0].create("night-out", {})
    async with registries[0].store.reserve(code):
        await store.put_content(code, "more", b"{}")
        await store.save_clocks({code: b"[]"})
        assert (await store.load(code)).clocks == b"[]"
        assert await store.delete(code)


async def test_playing_again_after_losing_a_race_takes_one_table_and_waits_for_no_import(registries, url, monkeypatch):
    here = await seat_group(registries[0], players=2)
    while here.table.position.status != "over":
        await step(here)
    there = await registries[1].get(here.table.code)
    lose_word_of_moves(registries[1], monkeypatch)
    await do(here, 2, "table.say")
    registries[1].limits = Limits(tables=2)
    with psycopg.connect(url) as importing:
        importing.execute(KEEP_CONTENT)
        await do(there, 1, "table.again")
    stored = {table.code for table in await registries[1].store.tables()}
    assert stored == {there.table.code, there.table.position.table.next}


async def test_on_one_sqlite_file_a_move_is_made_however_often_another_program_gets_in_first(
    clock, tmp_path, monkeypatch
):
    async with registry_on(clock, tmp_path) as one, registry_on(clock, tmp_path) as other:
        here, there = await split((one, other))
        before, append = here.table.version, other.store.append

        async def append_after_a_rival(*args):
            if here.table.version < before + 4:
                await do(here, 1, "table.say")
            await append(*args)

        monkeypatch.setattr(other.store, "append", append_after_a_rival)
        assert await do(there, 2, "table.say") == before + 5


async def test_each_server_knows_who_is_connected_to_the_other_until_that_one_falls_silent(
    registries, clock, monkeypatch
):
    here, there = await split(registries)
    ann, bo = await open_page(here, 1), await open_page(there, 2)
    await until(lambda: ann.shown["present"] == bo.shown["present"] == [1, 2])
    there.detach(bo, 2)
    await until(lambda: ann.shown["present"] == [1])
    await open_page(there, 3)
    await until(lambda: ann.shown["present"] == [1, 3])
    monkeypatch.setattr(registries[0].cluster, "told", lambda _: None)
    clock.time += REPORT_LASTS
    await until(lambda: ann.shown["present"] == [1])


async def test_a_clock_runs_at_one_speed_on_two_servers_and_runs_out_once(registries, clock):
    here = await seat_group(registries[0])
    await open_page(here, 1)
    await start_the_clock(here)
    whole, version = left(here, clock), here.table.version
    clock.time += 100
    there = await registries[1].get(here.table.code)
    await open_page(there, 2)
    await until(lambda: left(there, clock) == left(here, clock) == whole - 100)
    clock.time += whole - 100
    await until(lambda: min(here.table.version, there.table.version) > version)
    await asyncio.sleep(0.2)
    assert here.table.version == there.table.version == version + 1


async def test_two_servers_move_a_bot_once_and_no_faster_than_one(registries, clock):
    here, there = await split(registries, players=1)
    for _ in range(3):
        await do(here, 1, "table.seat_bot")
    version = await do(here, 1, "table.start")
    await asyncio.gather(open_page(here, 1), open_page(there))
    for moves in (1, 2):
        await until(lambda moves=moves: min(here.table.version, there.table.version) >= version + moves)
        await asyncio.sleep(0.2)
        assert here.table.version == there.table.version == version + moves
        clock.time += 1


async def test_deleting_a_table_on_one_server_ends_it_on_the_other(registries):
    here, there = await split(registries)
    page = await open_page(there, 2)
    await registries[0].delete(here)
    await until(lambda: page.dismissed)
    assert (page.dismissed.code, registries[1].live) == ("unknown_table", {})


async def test_a_table_that_is_locked_in_the_database_holds_up_no_other(registries, url):
    stalled, free = await seat_group(registries[0]), await seat_group(registries[0])
    with psycopg.connect(url) as db:
        db.execute("SELECT FROM smallhours.tables WHERE code = %s FOR UPDATE", (stalled.table.code,))
        refused, version = await asyncio.gather(*map(step, (stalled, free)), return_exceptions=True)
    assert (refused.code, version, free.table.position.status) == ("unavailable", None, "playing")
    await step(stalled)


async def test_while_the_database_is_down_moves_are_refused_and_the_clock_stops(registries, clock, postgres):
    here, _ = await split(registries)
    page = await open_page(here, 1)
    await start_the_clock(here)
    whole = left(here, clock)
    postgres.crash()
    try:
        await until(lambda: not page.shown["clocks"][0]["running"])
        clock.time += 600
        with pytest.raises(Refusal, match="not answering"):
            await do(here, 1, "table.say")
    finally:
        postgres.start()
    await until(lambda: page.shown["clocks"][0]["running"])
    assert left(here, clock) == whole
    assert await do(here, 1, "table.say") == page.shown["version"]
