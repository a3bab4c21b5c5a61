import asyncio
import subprocess
import sys

from smallhours.archive.archive import Archive
from smallhours.store import open_store
from tests.server.crowd import Crowd
from tests.support.client import Group
from tests.support.forked import ForkedServer
from tests.support.photos import photo
from tests.support.postgres import PASSWORD


def smallhours(*args):
    done = subprocess.run([sys.executable, "-m", "smallhours", *map(str, args)], capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


async def versions(data):
    archive = Archive(await open_store(data))
    found = {table.code: (await archive.load(table.code)).version for table in await archive.store.tables()}
    await archive.store.close()
    return found


def test_a_backup_during_play_holds_every_move_answered_before_it(tmp_path):
    (tmp_path / "restored").mkdir()
    out = tmp_path / "restored" / "tables.sqlite3"
    with ForkedServer(tmp_path) as server, Crowd([server], tables=1) as crowd:
        crowd.carries_on()
        answered = max(max(list(phone.answered.values())) for phone in crowd.phones)
        assert smallhours("backup", out, "--data", tmp_path) == (0, f"Backed up 1 table to {out}.\n")
    assert list(out.parent.iterdir()) == [out]
    assert asyncio.run(versions(out.parent))[crowd.phones[0].code] >= answered
    status, said = smallhours("backup", out, "--data", out.parent)
    assert (status, "the database itself" in said) == (2, True)


def test_a_database_moves_into_postgresql_and_back_with_its_codes_seats_answers_and_pictures(tmp_path, postgres):
    url = postgres.new_database()
    with ForkedServer(tmp_path / "old") as server:
        group = Group(server)
        for _ in range(12):
            group.step()
        sent = group.http.post(f"/api/tables/{group.code}/pictures", headers=group.headers(1), content=photo())
        picture = f"/pictures/{sent.json()['id']}"
        group.do(1, "table.show_picture")
        pixels = group.get(picture, 2).raise_for_status().content
        move = group.move(2, "table.say")
        answer, before = group.post("/moves", 2, move).json(), group.lasting()
    transfer = ("transfer", "--data", tmp_path / "old", "--database", url)
    assert smallhours(*transfer) == (0, "Copied 1 table into PostgreSQL.\n")
    status, said = smallhours(*transfer)
    assert (status, f"already holds {group.code}" in said) == (2, True)
    assert smallhours("backup", tmp_path / "tables.sqlite3", "--database", url)[0] == 0
    (tmp_path / "copy").mkdir()
    assert smallhours("backup", tmp_path / "copy" / "tables.sqlite3", "--data", tmp_path / "old")[0] == 0
    for moved in (
        ForkedServer(tmp_path / "unused", args=["--database", url]),
        ForkedServer(tmp_path),
        ForkedServer(tmp_path / "copy"),
    ):
        with moved:
            group.http.base_url = moved.url
            assert (group.post("/moves", 2, move).json(), group.lasting()) == (answer, before)
            assert group.get(picture, 2).content == pixels
        assert PASSWORD not in moved.output
