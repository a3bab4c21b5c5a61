"""Opening a PostgreSQL database: making our schema in it, upgrading that, or refusing it untouched."""

from collections.abc import Sequence
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from smallhours.engine import Malformed
from smallhours.engine.errors import Unavailable

MIGRATIONS: Sequence[str] = (
    """
    CREATE SCHEMA IF NOT EXISTS smallhours;
    CREATE TABLE schema_version AS SELECT 0 AS version;
    CREATE TABLE tables (
        code text PRIMARY KEY, game text NOT NULL, format integer NOT NULL, created float8 NOT NULL, clocks bytea
    );
    CREATE TABLE records (
        code text REFERENCES tables ON DELETE CASCADE, version bigint, seat bigint, move_id text, body bytea NOT NULL,
        PRIMARY KEY (code, version)
    );
    CREATE UNIQUE INDEX records_by_move ON records (code, seat, move_id) WHERE move_id IS NOT NULL;
    CREATE TABLE checkpoints (
        code text PRIMARY KEY REFERENCES tables ON DELETE CASCADE, version bigint NOT NULL, body bytea NOT NULL
    );
    CREATE TABLE contents (id text PRIMARY KEY, body bytea NOT NULL);
    """,
    """
    CREATE TABLE uses (
        code text REFERENCES tables ON DELETE CASCADE, content text REFERENCES contents, PRIMARY KEY (code, content)
    );
    CREATE INDEX uses_by_content ON uses (content);
    INSERT INTO uses SELECT DISTINCT code, id FROM records
    JOIN contents ON position(convert_to(id, 'UTF8') IN records.body) > 0;
    """,
    """
    ALTER TABLE tables ADD COLUMN deleted float8;
    CREATE INDEX tables_in_the_trash ON tables (deleted) WHERE deleted IS NOT NULL;
    UPDATE tables SET format = 2 WHERE format < 2;
    """,
    """
    CREATE TABLE pictures (
        holder text, id text, code text REFERENCES tables ON DELETE CASCADE, body bytea NOT NULL,
        PRIMARY KEY (holder, id)
    );
    CREATE INDEX pictures_by_table ON pictures (code);
    """,
    """
    CREATE TABLE shelf (
        owner text, id text, game text NOT NULL, name text NOT NULL, revision integer NOT NULL, saved float8 NOT NULL,
        body bytea NOT NULL, PRIMARY KEY (owner, id)
    );
    """,
)
"""Step N takes a database from schema N to N + 1. A released step never changes."""

SESSION = """
    SET search_path = smallhours;
    SET standard_conforming_strings = on;
    SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""
"""Run on each new connection. An answered move must be on disk, whatever the database's own default."""

_UPGRADE_LOCK = 0x536D4872
_CONTENT_LOCK = _UPGRADE_LOCK + 1
KEEP_CONTENT = f"SELECT pg_advisory_xact_lock_shared({_CONTENT_LOCK})"
"""Comes first in a transaction that starts to use content, so that no other server drops it as unused meanwhile."""
CLAIM_CONTENT = f"SELECT pg_advisory_xact_lock({_CONTENT_LOCK})"
"""Comes first in a transaction that drops unused content."""
TABLE_LOCK = f"{_UPGRADE_LOCK}, hashtext(code)"
"""The key by which a table is reserved. Locking its row instead would hold up pictures, clocks and deletion too."""

# A database that vanishes without closing its connections is noticed within about ten seconds.
_DEFAULTS = {
    "application_name": "smallhours",
    "connect_timeout": 5,
    "keepalives_idle": 4,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}


def parameters(url: str) -> dict[str, Any]:
    """libpq quotes a URL that it can't read, and takes the tail of an unescaped password for a host or a name."""
    unreadable = Malformed(
        "The database URL can't be read. Its form is postgresql://USER:PASSWORD@HOST:PORT/NAME, "
        "with any of @ / ? % & or a space in the password percent-encoded."
    )
    before_host = url.partition("://")[2].rpartition("@")[0]
    if any(mark in before_host for mark in "@/?"):
        raise unreadable
    try:
        # From a database in SQL_ASCII, text would otherwise come as bytes.
        return {**_DEFAULTS, **conninfo_to_dict(url), "client_encoding": "UTF8"}
    except (psycopg.Error, ValueError):
        raise unreadable from None


def cause_of(error: psycopg.Error) -> str:
    """The first line only: later ones can quote the rows."""
    return " ".join(str(error).partition("\n")[0].split()).rstrip(".")


def connect(url: str, migrations: Sequence[str] = MIGRATIONS) -> psycopg.Connection[Any]:
    """A connection to a database that is ready for use."""
    try:
        db = psycopg.connect(**parameters(url), autocommit=True)
        try:
            db.execute(SESSION)
            _upgrade(db, migrations)
        except BaseException:
            db.close()
            raise
    except psycopg.Error as error:
        raise Unavailable(f"Can't open the PostgreSQL database: {cause_of(error)}.") from None
    return db


def _upgrade(db: psycopg.Connection[Any], migrations: Sequence[str]) -> None:
    with db.transaction():
        # Servers that start together take turns.
        db.execute("SELECT pg_advisory_xact_lock(%s)", (_UPGRADE_LOCK,))
        names = {name for (name,) in db.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'smallhours'")}
        if names and "schema_version" not in names:
            raise Malformed("This database's schema “smallhours” is another program's. It has been left as it was.")
        [(schema,)] = db.execute("SELECT version FROM schema_version") if names else [(0,)]
        if schema > len(migrations):
            raise Malformed(
                f"This database is from a newer Small Hours (database format {schema}; this one reads up to "
                f"{len(migrations)}). It has been left as it was. Upgrade Small Hours to open it.",
                code="newer_format",
            )
        if schema == len(migrations):
            return
        if schema:
            db.execute(f"CREATE SCHEMA smallhours_format_{schema}_backup")
            for name in names:
                db.execute(f'CREATE TABLE smallhours_format_{schema}_backup."{name}" AS TABLE "{name}"')
        for step in migrations[schema:]:
            db.execute(step)
        db.execute("UPDATE schema_version SET version = %s", (len(migrations),))
