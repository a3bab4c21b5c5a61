"""The wheel carries all that a night needs."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.support.client import Group
from tests.support.server import Server

ROOT = Path(__file__).parents[1]


def test_the_wheel_holds_every_file_and_serves_a_night_from_outside_the_clone(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        source = (path for path in (ROOT / "src").rglob("*.*") if path.is_file() and path.suffix != ".pyc")
        assert {path.relative_to(ROOT / "src").as_posix() for path in source} <= set(wheel.namelist())
    env = {"PYTHONPATH": str(tmp_path / "site")}
    where = [sys.executable, "-c", "import smallhours; print(smallhours.__file__)"]
    assert str(tmp_path) in subprocess.check_output(where, env={**os.environ, **env}, text=True)
    with Server(tmp_path / "data", command=(sys.executable, "-m", "smallhours"), env=env) as server:
        group = Group(server, players=2)
        while group.step():
            pass
        assert group.look()["status"] == "over"
        for path in (f"/t/{group.code}", "/static/games/night_out/board/board.js", "/api/games/night-out/rules"):
            group.http.get(path).raise_for_status()
