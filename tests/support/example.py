"""A copy of the package to which the worked example has been added, just as the docs say."""

import shutil
from pathlib import Path

import smallhours

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "docs" / "example" / "after_you"


def with_the_example(folder):
    """Copies the game's folder and adds its line, nothing more. Returns the environment that runs the copy."""
    games = shutil.copytree(Path(smallhours.__file__).parent, folder / "smallhours") / "games"
    shutil.copytree(EXAMPLE, games / EXAMPLE.name, ignore=shutil.ignore_patterns("__pycache__"))
    listing = games / "__init__.py"
    opening = "GAME_IDS: tuple[str, ...] = (\n"
    listing.write_text(listing.read_text("utf-8").replace(opening, f'{opening}    "after-you",\n'), "utf-8")
    return {"PYTHONPATH": str(folder)}
