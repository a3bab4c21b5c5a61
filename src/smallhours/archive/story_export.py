"""A story to keep, as Markdown or as one HTML page, with what its reader may know."""

import base64
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from html import escape
from importlib import resources
from typing import cast

from smallhours.archive.tale import tale_of
from smallhours.engine import Line, Reader, Role, Seat, isolate, listing
from smallhours.packs import folder_of
from smallhours.packs.cover import cover_of
from smallhours.table.events import Record
from smallhours.table.story import Teller
from smallhours.table.table import Table

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\s*\d+)([.)])")
_FORMS = {"chapter": "## {}", "speech": "> {}", "note": "*{}*", "grim": "**{}**"}
_CAST, _FATES = "Who was there", "What became of them"


class Story:
    """Takes its own copy of the table, so that a long one can be written out while play goes on.

    With `workings` it is every line, as the table told it. Without, it is the tale.
    """

    def __init__(self, table: Table, seat: Seat | None, records: Sequence[Record], *, workings: bool = True) -> None:
        self.uploads: Mapping[str, str] = {}
        """The `data:` URLs of those of `pictures` that were uploaded. Whoever has the store fills it."""
        self._game, self._records, self._workings = table.game, records, workings
        self._position = position = table.copy().position
        self._title = cover.name if (cover := cover_of(position.content)) else table.game.about.name
        self._teller = Teller(position, seat)
        players = listing(isolate(sitter.name) for sitter in position.table.sitters.values())
        self._byline = f"Told by {players}." if players else "Nobody has sat yet."
        if position.table.secrets_open:
            self._scope = "The table has opened the story's secrets."
        else:
            self._scope = f"It holds what {'everyone' if seat is None else position.context.name(seat)} saw."
        self._credit = f"Played at Small Hours. {self._game.about.credit}"

    @property
    def pictures(self) -> set[str]:
        named = {line.picture for line in self._lines} | {role.picture for role in self._cast}
        return set() if self._workings else named - {"", *self._position.table.taken_down}

    def markdown(self) -> str:
        urls = self._urls()
        numbers = {picture: number for number, picture in enumerate(urls, 1)}
        blocks = [f"# {_as_text(self._title)}", f"*{_as_text(self._byline)} {_as_text(self._scope)}*"]
        if self._cast:
            blocks += [f"## {_CAST}", "\n".join(self._listed(role, self._about(role)) for role in self._cast)]
        for line in self._lines:
            text = _FORMS.get(line.kind, "{}").format(_as_text(line.text) + (" (private)" if line.private else ""))
            picture = [f"![{_alt(line.picture)}][{numbers[line.picture]}]"] if line.picture in urls else []
            blocks += [text, *picture] if line.kind == "chapter" else [*picture, text]
        if fated := [role for role in self._cast if role.fate]:
            blocks += [f"## {_FATES}", "\n".join(self._listed(role, role.fate) for role in fated)]
        sources = (f"[{numbers[picture]}]: {url}" for picture, url in urls.items())
        return "\n\n".join([*blocks, "---", _as_text(self._credit), *sources]) + "\n"

    def html(self) -> str:
        style = resources.files("smallhours.archive").joinpath("story.css").read_text(encoding="utf-8")
        name = escape(self._title)
        cover = (
            "" if self._workings or cover_of(self._position.content) else _image("cover", self._drawing("cover.svg"))
        )
        return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{name}</title>
<style>{style}</style>
</head>
<body>
<header>{cover}<h1>{name}</h1><p>{escape(self._byline)}<br>{escape(self._scope)}</p></header>
<main>
{"".join(self._body())}</main>
<footer>{escape(self._credit)}</footer>
</body>
</html>
"""

    def _body(self) -> Iterator[str]:
        urls = self._urls()
        yield _roll(_CAST, [(role.name, self._about(role), urls.get(role.picture)) for role in self._cast])
        for line in self._lines:
            tag = "h2" if line.kind == "chapter" else "p"
            mark = " <small>private</small>" if line.private else ""
            text = f'<{tag} class="{line.kind}">{escape(line.text)}{mark}</{tag}>\n'
            picture = _image(line.picture, urls.get(line.picture))
            yield text + picture if line.kind == "chapter" else picture + text
        yield _roll(_FATES, [(role.name, role.fate, None) for role in self._cast if role.fate])

    @cached_property
    def _lines(self) -> list[Line]:
        return self._teller.lines(self._records) if self._workings else tale_of(self._teller.retold(self._records))

    @cached_property
    def _cast(self) -> Sequence[Role]:
        table = self._position.table
        if self._workings or not table.started or table.practice:
            return ()
        return self._game.cast(self._position.state, cast(Reader, self._teller))

    def _about(self, role: Role) -> str:
        about = role.about if role.about[-1:] in ".!?…" else f"{role.about}."
        player = self._position.table.names.get(role.seat or 0)
        return f"{about} Played by {isolate(player)}.".strip() if player else about

    def _listed(self, role: Role, words: str) -> str:
        return f"- **{_as_text(role.name)}**: {_as_text(words)}".removesuffix(": ")

    def _urls(self) -> dict[str, str]:
        found = {
            name: self.uploads.get(name) or self._drawing(f"pictures/{name}.svg") for name in sorted(self.pictures)
        }
        return {name: url for name, url in found.items() if url}

    def _drawing(self, path: str) -> str | None:
        """A pack or a save can name anything as a picture, so only a plain name is looked for."""
        file = folder_of(self._game) / "board" / path
        if not re.fullmatch(r"(pictures/)?[a-z0-9-]{1,80}\.svg", path) or not file.is_file():
            return None
        return f"data:image/svg+xml;base64,{base64.b64encode(file.read_bytes()).decode()}"


def _as_text(text: str) -> str:
    """Markdown that shows these very characters, on one line, so that nothing in it can begin a block."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def _alt(picture: str) -> str:
    """A shipped picture is named for what it shows."""
    return "A picture" if ":" in picture else picture.replace("-", " ").capitalize()


def _image(picture: str, url: str | None) -> str:
    return f'<img src="{url}" alt="{_alt(picture)}">\n' if url else ""


def _roll(title: str, people: Sequence[tuple[str, str, str | None]]) -> str:
    rows = (
        f"<div><dt>{_image('portrait', url)}<bdi>{escape(name)}</bdi></dt><dd>{escape(words)}</dd></div>\n"
        for name, words, url in people
    )
    return f"<h2>{title}</h2>\n<dl>\n{''.join(rows)}</dl>\n" if people else ""
