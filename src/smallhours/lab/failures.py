"""Games that crash, reach a dead end or never end: told apart, saved, and played again."""

import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from smallhours.engine import AnyGame, Malformed, Result
from smallhours.engine.match import DeadEnd
from smallhours.games import game_named
from smallhours.lab.figures import Failure
from smallhours.lab.plan import Endless, Plan, Trial

_FORMAT = "smallhours-replay"


class Recording(Struct, frozen=True, kw_only=True):
    """A replay file. It holds its content whole, so it needs no pack."""

    format: str
    game: str
    failure: Failure
    bot: str
    seed: int
    options: dict[str, Any]
    lines: tuple[str, ...]
    events: list[Any]
    content: msgspec.Raw


class Replay(Struct, frozen=True):
    """How a saved game goes with today's rules."""

    saved: Failure
    trial: Trial | None
    """None if the game could not even start."""
    ending: Result | Exception
    strays_at: int | None
    """The first event that differs from the file's, counting from 1."""


def attempt(plan: Plan, players: int, number: int) -> tuple[Trial | None, Result | Exception]:
    trial = None
    try:
        trial = Trial(plan, players, number)
        return trial, trial.finish()
    except Exception as error:
        return trial, error


def failure_of(error: Exception, players: int, number: int) -> Failure:
    if isinstance(error, DeadEnd | Endless):
        return Failure("dead end" if isinstance(error, DeadEnd) else "endless", str(error), "", 1, players, number)
    frames = traceback.extract_tb(error.__traceback__)
    # The engine only passes a fault on: the last line outside it tells one fault from another.
    frame = next(frame for frame in reversed(frames) if Path(frame.filename).parent.name != "engine")
    where = f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}"
    return Failure("crash", f"{type(error).__name__}: {error}"[:300], where, 1, players, number)


def note(failures: dict[tuple[str, str], Failure], failure: Failure) -> None:
    """Count it with its kind, keeping the earliest game as the example."""
    key = failure.kind, failure.where
    if known := failures.get(key):
        first = min(known, failure, key=lambda one: (one.players, one.number))
        failure = msgspec.structs.replace(first, count=known.count + failure.count)
    failures[key] = failure


def save(plan: Plan, failure: Failure, folder: Path) -> Failure:
    """The failure with its file; without one if the folder takes none, so that the run's figures are not lost."""
    trial, _ = attempt(plan, failure.players, failure.number)
    game = plan.game.about.id
    recording = Recording(
        format=_FORMAT,
        game=game,
        failure=failure,
        bot=plan.bot,
        seed=plan.seed,
        options=dict(plan.options),
        lines=plan.lines,
        events=trial.events if trial else [],
        content=msgspec.Raw(plan.content),
    )
    path = folder / f"{game}-{plan.bot}-{plan.seed}-{failure.players}p-{failure.number}.replay.json"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(msgspec.json.encode(recording))
    except OSError:
        return failure
    return msgspec.structs.replace(failure, file=str(path))


def replay(data: bytes, games: Callable[[str], AnyGame] = game_named) -> Replay:
    """Play a saved game again from its seed."""
    try:
        saved = msgspec.json.decode(data, type=Recording)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Malformed(f"That is not a replay file: {error}.") from error
    if saved.format != _FORMAT:
        raise Malformed(f"That is not a replay file: its format is {saved.format[:40]!r}.")
    plan = Plan(
        game=games(saved.game),
        content=bytes(saved.content),
        bot=saved.bot,
        seed=saved.seed,
        options=saved.options,
        lines=saved.lines,
    )
    plan.check(saved.failure.players)
    plan.thawed()
    trial, ending = attempt(plan, saved.failure.players, saved.failure.number)
    events = msgspec.json.decode(msgspec.json.encode(trial.events if trial else []))
    strays = (n + 1 for n, event in enumerate(saved.events) if events[n : n + 1] != [event])
    return Replay(saved.failure, trial, ending, next(strays, None))
