"""The commands for a whole database: `backup` and `transfer`."""

from pathlib import Path
from typing import Annotated

import typer

from smallhours.cli.tables import Data, Database
from smallhours.engine import Malformed, counted


def backup(out: Path, data: Data = None, database: Database = None) -> None:
    """Copy every table to one SQLite file. It is safe during play, and holds everyone's secrets."""
    from smallhours.store import copying, locate

    place = locate(data, database)
    if isinstance(place, Path):
        count = copying.back_up_sqlite(_existing(place), out)
    else:
        count = copying.back_up_postgres(place, out)
    print(f"Backed up {counted(count, 'table')} to {out}.")


def transfer(
    database: Annotated[str, typer.Option(envvar="SMALLHOURS_DATABASE", help="The postgresql:// URL to copy into.")],
    data: Data = None,
    file: Annotated[Path | None, typer.Option(help="A backup to copy, in place of --data.")] = None,
) -> None:
    """Copy every table of a SQLite database into PostgreSQL. Codes and seats stay as they are."""
    from smallhours.store import copying, database_path, locate

    if isinstance(locate(data, database), Path):
        raise Malformed("--database takes the postgresql:// URL to copy into.")
    count = copying.transfer(_existing(file or database_path(data)), database)
    print(f"Copied {counted(count, 'table')} into PostgreSQL.")


def _existing(path: Path) -> Path:
    if not path.is_file():
        raise Malformed(f"There is no database at {path}. Name the data folder with --data.")
    return path
