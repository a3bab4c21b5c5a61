"""The files that commands write."""

from pathlib import Path

from smallhours.engine import Malformed


def write_whole(out: Path, data: bytes) -> None:
    """Whole or not at all, so that a full disk leaves an earlier file as it was."""
    partial = out.parent / f".{out.name}.partial"
    try:
        try:
            partial.write_bytes(data)
            partial.replace(out)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise Malformed(f"Can't write {out}: {error.strerror}.") from error
