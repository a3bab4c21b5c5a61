"""Sheets to write on, several to a page where they are small."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from smallhours.engine import Box, Sheet

_LINES_ON_A_PAGE = 40


def sheet_pages(sheets: Sequence[Sheet], *, blank: bool) -> Iterator[str]:
    """A blank sheet is repeated to fill its page."""
    for per_page, run in groupby(sheets, key=lambda sheet: max(sheet.per_page, 1)):
        alike = list(run)
        if blank:
            alike = [sheet for sheet, _ in groupby(alike) for _ in range(per_page)]
        across, down = _grid(per_page)
        for first in range(0, len(alike), per_page):
            page = "".join(map(_sheet, alike[first : first + per_page]))
            yield f'<div class="page sheets across-{across} down-{down}">{page}</div>'


def _grid(per_page: int) -> tuple[int, int]:
    across = 1 if per_page < 4 else 2 if per_page < 9 else 3
    return across, min(max(-(-per_page // across), 1), 8)


def _sheet(sheet: Sheet) -> str:
    boxes = "".join(map(_box, sheet.boxes))
    # Lines for notes fill whatever room is left; those that don't fit are cut off.
    spare = f'<div class="spare"><div>{"<i></i>" * (_LINES_ON_A_PAGE // _grid(sheet.per_page)[1])}</div></div>'
    title = f'<h2 dir="auto">{escape(sheet.title)}</h2>'
    return f'<article class="sheet">{title}<div class="boxes">{boxes}</div>{spare}</article>'


def _box(box: Box) -> str:
    value = f'<p dir="auto">{escape(box.value)}</p>' if box.value else ""
    if box.ticks:
        ticked = int(box.value) if box.value.isdecimal() and int(box.value) <= box.ticks else None
        marks = "".join(f"<i>{'✕' * (at < (ticked or 0))}</i>" for at in range(box.ticks))
        body = f'<div><div class="ticks">{marks}</div>{value if ticked is None else ""}</div>'
    else:
        body = f'<div class="ruled"><div aria-hidden="true">{"<i></i>" * box.lines}</div>{value}</div>'
    return f'<div class="box{" wide" * box.wide}"><h3 dir="auto">{escape(box.label)}</h3>{body}</div>'
