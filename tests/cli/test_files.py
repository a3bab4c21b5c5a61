import errno
import os
from pathlib import Path

import pytest

WRITERS = [
    ("offline",),
    ("print", "night-out"),
    ("pack", "export", "night-out", "names"),
    ("simulate", "night-out", "--games", 1, "--jobs", 1, "--report"),
]


@pytest.mark.parametrize("command", WRITERS)
def test_a_full_disk_leaves_the_earlier_file_as_it_was(run, monkeypatch, command):
    def fill_up(path, data):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("out.csv").write_text("earlier")
    monkeypatch.setattr(Path, "write_bytes", fill_up)
    status, _, err = run(*command, "out.csv")
    assert status == 2 and "Can't write out.csv: No space left" in err
    assert [path.read_text() for path in Path().iterdir()] == ["earlier"]


def test_a_link_stays_a_link_and_a_private_file_stays_private(run):
    Path("kept.csv").touch(0o600)
    Path("out.csv").symlink_to("kept.csv")
    assert run("pack", "export", "night-out", "names", "out.csv")[:2] == (0, "")
    assert Path("kept.csv").read_text(encoding="utf-8-sig").startswith("id,name")
    assert Path("kept.csv").stat().st_mode & 0o777 == 0o600


def test_a_pipe_is_written_to_and_not_replaced(run):
    os.mkfifo("out.csv")
    with os.fdopen(os.open("out.csv", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        run("pack", "export", "night-out", "names", "out.csv")
        assert b"id,name" in pipe.read()
