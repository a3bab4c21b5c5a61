"""Content as a table keeps it: whole, so that no later edit of a file or of a release can reach a game under way."""

import msgspec

from smallhours.engine import AnyGame, Content, Malformed
from smallhours.packs.cover import COVER, tables_of
from smallhours.packs.export import as_csv
from smallhours.packs.read import Upload, read_packs
from smallhours.pictures import uploads_in


def freeze(content: Content) -> bytes:
    return msgspec.json.encode(content.rows)


def uploads_named(content: Content) -> frozenset[str]:
    return frozenset(uploads_in(content.derived(freeze)))


def thaw(game: AnyGame, frozen: bytes) -> Content:
    try:
        rows = msgspec.json.decode(frozen, type=dict[str, list[msgspec.Raw]])
        tables = tables_of(game) if COVER.id in rows else game.tables
        return Content({t.id: [msgspec.json.decode(row, type=t.row) for row in rows.get(t.id, [])] for t in tables})
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Malformed(f"The table's content can't be read: {error}.") from error


def as_frozen(written: bytes) -> bytes:
    """What `freeze` wrote, though an editor has since changed its spacing and escapes."""
    return msgspec.json.encode(msgspec.json.decode(written))


def check_edited(game: AnyGame, content: Content) -> None:
    """Only for content that was changed after it was frozen: a later release's checks must not shut out an old save."""
    sheets = [Upload(f"{t.id}.csv", as_csv(t, content, ",")) for t in tables_of(game) if content[t]]
    try:
        read_packs({game: Content({t.id: () for t in game.tables})}, sheets, encoding="utf-8")
    except Malformed as error:
        raise Malformed(f"its content has been edited: {error.message.splitlines()[1]}") from error
