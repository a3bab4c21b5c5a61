"""`play` and `join`: a seat at a table, in the terminal."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from smallhours.cli.content import GameId, Packs
from smallhours.cli.game_options import Settings, read_options
from smallhours.engine import Flag, Malformed, Refusal
from smallhours.games import game_named

Data = Annotated[Path | None, typer.Option(metavar="DIR", help="Where tables and seats are kept.")]


def play(
    game: GameId,
    name: Annotated[
        list[str] | None, typer.Option("--name", metavar="NAME", help="A person at this keyboard. Repeatable.")
    ] = None,
    bots: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Bots to seat.  [default: as few as the game needs]")
    ] = None,
    option: Settings = None,
    pack: Packs = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Fix the cards, dice and bots.")] = None,
    resume: Annotated[str | None, typer.Option(metavar="CODE", help="Go on with a saved table.")] = None,
    curtain: Annotated[bool, typer.Option(help="Clear the screen when the keyboard changes hands.")] = True,
    data: Data = None,
) -> None:
    """Play at this keyboard, alone, with others or with bots."""
    from smallhours.packs import with_packs
    from smallhours.terminal import arriving

    rules = game_named(game)
    if resume and (name or option or pack or bots is not None):
        raise Malformed("A resumed table keeps its own people, bots, options and packs.")
    seats = {seat: str(seat) for seat in range(1, rules.about.max_seats + 1)}
    _run(
        partial(
            arriving.play,
            game=rules,
            content=with_packs(rules, pack or ()),
            names=name or (),
            bots=bots,
            options=read_options((*rules.options(seats), Flag("real", "Real pieces")), option or ()),
            packs=tuple(path.name for path in pack or ()),
            seed=seed,
            resume=resume,
            curtain=curtain,
            data=data,
        )
    )


def join(
    url: Annotated[str, typer.Argument(metavar="URL", help="The table's link, or a link that hands you a seat.")],
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="Your name at the table.")] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Take no seat, and see only what is public.")] = False,
    data: Data = None,
) -> None:
    """Sit at a server's table."""
    from smallhours.terminal import arriving

    _run(partial(arriving.join, link=url, name=name, watch=watch, data=data))


def _run(arrive: Callable[[Any, Any], Awaitable[None]]) -> None:
    import asyncio

    from rich.console import Console

    from smallhours.terminal.keyboard import Leaving, keyboard
    from smallhours.terminal.screen import Screen, plain

    async def at_keyboard() -> None:
        with keyboard() as keys:
            await arrive(keys, Screen(Console()))

    try:
        with suppress(KeyboardInterrupt, Leaving):
            asyncio.run(at_keyboard())
    except Refusal as refusal:
        # A server's words are no more to be trusted than a player's.
        raise Refusal(plain(refusal.message), code=refusal.code) from refusal
