"""Content as a table keeps it: whole, so that no later edit of a file or of a release can reach a game under way."""

import msgspec

from smallhours.engine import AnyGame, Content, Malformed


def freeze(content: Content) -> bytes:
    return msgspec.json.encode(content.rows)


def thaw(game: AnyGame, frozen: bytes) -> Content:
    try:
        rows = msgspec.json.decode(frozen, type=dict[str, list[msgspec.Raw]])
        return Content(
            {t.id: [msgspec.json.decode(row, type=t.row) for row in rows.get(t.id, [])] for t in game.tables}
        )
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Malformed(f"The table's content can't be read: {error}.") from error
