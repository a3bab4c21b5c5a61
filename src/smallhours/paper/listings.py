"""A game's tables, set as a reference to leaf through."""

from html import escape

from smallhours.engine import DECK_WITH_JOKERS, Card, Content, Entry, Suit
from smallhours.packs.columns import Column, Table, columns_of
from smallhours.packs.reference import details

_SHORT = 44
"""The longest cell that shares its line with others."""


def listing_of(table: Table, content: Content) -> str:
    """Entries that go by a card are in the deck's order, so that a drawn card is quick to find."""
    entries = list(content.drawable(table))
    key = next((name for name in table.unique if columns_of(table)[name].kind == "card"), None)
    if key and all(getattr(entry, key) for entry in entries):
        entries.sort(key=lambda entry: DECK_WITH_JOKERS.index(getattr(entry, key)))
    if not entries:
        return ""
    body = "".join(_entry(table, entry, key, content) for entry in entries)
    return f'<section class="listing"><h2>{escape(table.title)}</h2><div class="entries">{body}</div></section>'


def _entry(table: Table, entry: Entry, key: str | None, content: Content) -> str:
    card = getattr(entry, key) if key else None
    # The number is for choosing at random by dice, where no card does it.
    mark = _face(card) if card else f'<span class="number">{content.drawable(table).index(entry) + 1}</span>'
    cells = [(column, words) for column, words in details(table, entry, content) if column.name != key]
    prose = "".join(f"<p>{_cell(column, words)}</p>" for column, words in cells if _is_prose(column, words))
    facts = " ".join(f"<span>{_cell(column, words)}</span>" for column, words in cells if not _is_prose(column, words))
    veil = " <small>Veiled: tell it without detail</small>" if content.veiled(entry) else ""
    heading = f"<h3>{mark}<bdi>{escape(entry.name)}</bdi>{veil}</h3>"
    return f'<article class="entry">{heading}{prose}<p class="facts">{facts}</p></article>'


def _is_prose(column: Column, words: str) -> bool:
    return column.name != "tags" and (len(words) > _SHORT or (column.kind == "text" and words.endswith(".")))


def _cell(column: Column, words: str) -> str:
    text = f"<bdi>{escape(words).replace(chr(10), ' ◦ ')}</bdi>"
    if column.name == "text":
        return f"<em>{text}</em>"
    return f"<b>{escape(column.label)}</b>" + ("" if column.kind == "flag" else f" {text}")


def _face(card: Card) -> str:
    red = " red" if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else ""
    return f'<span class="face{red}" role="img" aria-label="{card.words}">{card.face}</span>'
