"""The files that commands write."""

import os
import shutil
import sys
from pathlib import Path

from smallhours.engine import Malformed


def require_writable(out: Path) -> None:
    """For a command that would otherwise find out only after long work."""
    if out.is_dir() or not (out.parent.is_dir() and os.access(out if out.exists() else out.parent, os.W_OK)):
        raise Malformed(f"Can't write {out}: name a file in a folder that you may write in.")


def write_whole(out: Path, data: bytes, remark: str = "") -> None:
    """Whole or not at all, so that a full disk leaves an earlier file as it was."""
    try:
        if out.exists() and not out.is_file():
            # A pipe or a device must be written to, never replaced.
            out.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(out)), data)
    except OSError as error:
        raise Malformed(f"Can't write {out}: {error.strerror}.") from error
    print(f"Wrote {out}. {remark}".rstrip(), file=sys.stderr)


def _replace(file: Path, data: bytes) -> None:
    partial = file.parent / f".smallhours-{os.getpid()}.partial"
    try:
        partial.touch()
        if file.exists():
            shutil.copymode(file, partial)
        partial.write_bytes(data)
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)
