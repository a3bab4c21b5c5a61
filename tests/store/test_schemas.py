"""Opening a database of another age, or of another program."""

import sqlite3
import stat
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import psycopg
import pytest

from smallhours.engine import Refusal
from smallhours.store import postgres_schema, schema

LATER = "ALTER TABLE contents ADD COLUMN note text;"
BROKEN = "DELETE FROM contents; SELECT no_such_column FROM contents;"


@pytest.fixture
def path(tmp_path):
    with closing(schema.open_database(tmp_path / "tables.sqlite3")) as db:
        db.execute("INSERT INTO contents VALUES ('id', 'kept')")
    return tmp_path / "tables.sqlite3"


def contents_of(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT * FROM contents").fetchall()


def test_a_sqlite_file_is_backed_up_before_it_is_upgraded(path):
    schema.open_database(path, [*schema.MIGRATIONS, LATER]).close()
    [backup] = path.parent.glob("*.backup")
    assert (contents_of(path), contents_of(backup)) == ([("id", "kept", None)], [("id", "kept")])
    assert {stat.S_IMODE(file.stat().st_mode) for file in (path, backup)} == {0o600}


def test_an_upgrade_that_fails_halfway_changes_nothing(path):
    with pytest.raises(Refusal, match="no_such_column"):
        schema.open_database(path, [*schema.MIGRATIONS, BROKEN])
    schema.open_database(path).close()
    assert contents_of(path) == [("id", "kept")]


def test_a_newer_a_foreign_and_a_ruined_file_are_refused_by_name_and_untouched(path):
    schema.open_database(path, [*schema.MIGRATIONS, LATER]).close()
    foreign, ruined = path.with_name("foreign"), path.with_name("ruined")
    with closing(sqlite3.connect(foreign)) as db:
        db.execute("CREATE TABLE recipes (name)")
    ruined.write_text("Not a database at all. " * 100)
    for file, cause in ((path, "newer Small Hours"), (foreign, "another program's"), (ruined, "not a database")):
        before = file.read_bytes()
        with pytest.raises(Refusal, match=cause) as refused:
            schema.open_database(file)
        assert str(file) in refused.value.message
        assert file.read_bytes() == before


def test_postgresql_is_backed_up_before_an_upgrade_and_then_refused_by_the_older_release(postgres):
    url = postgres.new_database()
    with postgres_schema.connect(url) as db:
        db.execute("INSERT INTO contents VALUES ('id', 'kept')")
    with pytest.raises(Refusal, match="no_such_column"):
        postgres_schema.connect(url, [*postgres_schema.MIGRATIONS, BROKEN])
    with postgres_schema.connect(url, [*postgres_schema.MIGRATIONS, LATER]) as db:
        assert db.execute("TABLE contents").fetchall() == [("id", b"kept", None)]
        backup = f"smallhours_format_{len(postgres_schema.MIGRATIONS)}_backup"
        assert db.execute(f"TABLE {backup}.contents").fetchall() == [("id", b"kept")]
    with pytest.raises(Refusal, match="newer Small Hours"):
        postgres_schema.connect(url)


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_the_first_schemas_tables_are_found_to_use_the_content_that_their_records_name(kind, tmp_path, request):
    if kind == "sqlite":
        connect, first, mark = partial(schema.open_database, tmp_path / "old"), schema.MIGRATIONS[:1], "?"
    else:
        url = request.getfixturevalue("postgres").new_database()
        connect, first, mark = partial(postgres_schema.connect, url), postgres_schema.MIGRATIONS[:1], "%s"
    with closing(connect(first)) as db:
        db.execute("INSERT INTO tables VALUES ('BCDFGH', 'tally', 1, 0, NULL)")
        db.execute("INSERT INTO contents VALUES ('5eed', 'used'), ('dead', 'unused')")
        db.execute(f"INSERT INTO records VALUES ('BCDFGH', 1, NULL, NULL, {mark})", (b'{"content":"5eed"}',))
    with closing(connect()) as db:
        assert db.execute("SELECT * FROM uses").fetchall() == [("BCDFGH", "5eed")]


def test_another_programs_postgresql_schema_is_refused(postgres):
    url = postgres.new_database()
    with psycopg.connect(url) as db:
        db.execute("CREATE SCHEMA smallhours CREATE TABLE recipes (name text)")
    with pytest.raises(Refusal, match="another program's"):
        postgres_schema.connect(url)


def test_servers_that_start_together_make_the_schema_once(postgres):
    with ThreadPoolExecutor(4) as threads:
        for db in threads.map(postgres_schema.connect, [postgres.new_database()] * 4):
            with db:
                assert db.execute("TABLE schema_version").fetchall() == [(len(postgres_schema.MIGRATIONS),)]


@pytest.mark.parametrize("password", ["sesame", "open@sesame", "open/sesame", "open?sesame", "sesame%zz", "sesame x"])
def test_no_error_gives_away_the_password_in_a_database_url(postgres, password):
    with pytest.raises(Refusal) as refused:
        postgres_schema.connect(f"postgresql://tests:{password}@127.0.0.1:{postgres.port}/postgres")
    assert "sesame" not in "".join(traceback.format_exception(refused.value))
