"""Servers and databases die under load. `SMALLHOURS_KILLS=200` makes a long run of it."""

import asyncio
import os
import sqlite3
import time
from contextlib import closing
from random import Random

from tests.server.crowd import Crowd
from tests.support.forked import ForkedServer

KILLS = int(os.environ.get("SMALLHOURS_KILLS", 3))


def test_sigkill_at_any_moment_loses_no_answered_move_and_damages_no_table(tmp_path):
    rng = Random(1)
    with ForkedServer(tmp_path) as server, Crowd([server], tables=6) as crowd:
        for _ in range(KILLS):
            crowd.carries_on()
            time.sleep(rng.random() / 5)
            server.restart()
        crowd.carries_on()
        assert server.stop() == 0
        server.start()
    print(f"{KILLS} kills, {asyncio.run(crowd.check(tmp_path))} moves")
    with closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_with_seats_split_between_servers_killing_either_or_the_database_loses_and_doubles_nothing(tmp_path, postgres):
    rng, url = Random(1), postgres.new_database()
    one, other = (ForkedServer(tmp_path, args=["--database", url]) for _ in range(2))
    with one, other, Crowd([one, other], tables=3) as crowd:
        for turn in range(KILLS):
            crowd.carries_on()
            time.sleep(rng.random() / 5)
            if turn % 3 == 0:
                postgres.crash()
                postgres.start()
            else:
                victim = (one, other)[turn % 3 - 1]
                victim.kill()
                crowd.carries_on()
                victim.start()
        crowd.carries_on()
    print(f"{KILLS} kills, {asyncio.run(crowd.check(None, url))} moves")
