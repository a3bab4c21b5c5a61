"""Findings as one HTML page that needs no other file and no script."""

from collections.abc import Iterable, Mapping
from html import escape
from importlib.resources import files

from smallhours.engine import counted
from smallhours.lab import plots
from smallhours.lab.figures import Coverage, Figures, Findings, Outcome
from smallhours.lab.rates import Rate
from smallhours.lab.summary import conditions

_MOST_DEATHS = 20
_RAREST = 3


def report(name: str, found: Findings) -> str:
    """The page, under the game's name."""
    overall = found.overall
    parties = {counted(size, "player"): figures for size, figures in found.by_players.items()}
    sections = [
        _failures(found),
        _survival(parties),
        _parties(parties, overall),
        _deaths(overall),
        _marks(parties, overall),
        *(_facet(facet, values, overall.outcome) for facet, values in overall.facets.items()),
        _content(found.content),
    ]
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(name)} in the lab</title>
<style>{files(__package__).joinpath("report.css").read_text(encoding="utf-8")}</style>
<header>
<p class="over">Small Hours lab</p>
<h1>{escape(name)}</h1>
<p>{escape(conditions(found))}, seed {found.seed}. {found.moves:,} moves in {found.seconds:.1f} s.
Bands, whiskers and brackets are 95% confidence intervals.</p>
</header>
<main>
{_headlines(found)}
{"".join(sections)}
</main>
</html>
"""


def _headlines(found: Findings) -> str:
    outcome, length = found.overall.outcome, found.overall.length
    tiles = [
        (label, f"{rate.rate:.1%}", f"{rate.low:.1%} to {rate.high:.1%}")
        for label, rate in (("Won", outcome.won), ("Alive at the end", outcome.survived))
        if rate
    ]
    if length:
        tiles.append(("Moves in a game", f"{length.median:,}", f"median; {length.least:,} to {length.most:,}"))
    met, never = sum(len(table.met) for table in found.content), sum(len(table.never) for table in found.content)
    if met + never:
        tiles.append(("Entries that turned up", f"{met:,}", f"of {met + never:,}"))
    tiles.append(("Games that broke", f"{sum(one.count for one in found.failures):,}", f"of {found.games:,}"))
    shown = (f"<div><dt>{label}</dt><dd><b>{figure}</b>{detail}</dd></div>" for label, figure, detail in tiles)
    return f'<dl class="tiles">{"".join(shown)}</dl>'


def _failures(found: Findings) -> str:
    items = [
        f"<li><b>{counted(one.count, 'game')}, {one.kind}:</b> {escape(one.message)} <small>{escape(one.where)}</small>"
        + (f"<br><code>smallhours replay {escape(one.file)}</code>" if one.file else "")
        for one in found.failures
    ]
    about = "The other figures leave these games out."
    return _section("Games that broke", about, f'<ul class="broke">{"".join(items)}</ul>') if items else ""


def _survival(parties: Mapping[str, Figures]) -> str:
    curves = {label: party.survival for label, party in parties.items() if party.survival}
    about = "The share of characters alive after each hour, day or scene. A game that is over counts as it ended."
    return _section("Survival over time", about, plots.survival(curves)) if curves else ""


def _parties(parties: Mapping[str, Figures], overall: Figures) -> str:
    outcomes = _outcomes("Party", {label: party.outcome for label, party in parties.items()}, overall.outcome)
    rows = [
        _row(label, *(f"<td>{n:,}</td>" for s in (party.length, party.decisions) for n in (s.median, s.p95, s.most)))
        for label, party in parties.items()
        if party.length and party.decisions
    ]
    heads = ("Moves: median", "95% within", "Most", "Busiest seat: median", "95% within", "Most")
    lengths = _table("Length", "".join(f"<th>{head}</th>" for head in heads), rows)
    return _section("Outcome by party size", "The dashed line is the rate over all games.", outcomes + lengths)


def _deaths(overall: Figures) -> str:
    if not overall.deaths:
        return ""
    top, rest = overall.deaths[:_MOST_DEATHS], overall.deaths[_MOST_DEATHS:]
    rows = [
        _row(
            death.cause,
            f"<td>{death.count:,}</td>{_figure(death.share)}",
            f'<td class="plot">{plots.bar(death.count / top[0].count)}</td>',
        )
        for death in top
    ]
    about = f"{sum(death.count for death in overall.deaths):,} in all."
    if rest:
        about += f" Not shown: {sum(death.count for death in rest):,} from {counted(len(rest), 'rarer cause')}."
    return _section("Causes of death", about, _table("Cause", "<th>Deaths</th><th>Share</th><td></td>", rows))


def _marks(parties: Mapping[str, Figures], overall: Figures) -> str:
    rows = []
    for mark, rate in overall.marks.items():
        rows.append(_row(mark, f"<td>{rate.of:,}</td>", _plotted(rate, None)))
        for label, party in parties.items() if len(parties) > 1 else ():
            if part := party.marks.get(mark):
                rows.append(_row(label, f"<td>{part.of:,}</td>", _plotted(part, rate), kind="part"))
    table = _table("Event", f"<th>Games</th>{_scale('Happened')}", rows)
    return _section("What happened", "The share of games in which each thing came about.", table) if rows else ""


def _facet(facet: str, values: Mapping[str, Outcome], usual: Outcome) -> str:
    def best_first(value: str) -> tuple[float, ...]:
        outcome = values[value]
        return *(-rate.rate for rate in (outcome.won, outcome.survived) if rate), -outcome.games

    ranked = {value: values[value] for value in sorted(values, key=best_first)}
    about = "Games in which each came up. A filled dot's interval leaves out the overall rate, as 1 in 20 may by luck."
    return _section(f"Outcome by {facet}", about, _outcomes(facet, ranked, usual))


def _outcomes(what: str, values: Mapping[str, Outcome], usual: Outcome) -> str:
    heads = (_scale("Won") if usual.won else "") + (_scale("Alive at the end") if usual.survived else "")
    rows = [
        _row(
            value,
            f"<td>{outcome.games:,}</td>",
            _plotted(outcome.won, usual.won) if usual.won else "",
            _plotted(outcome.survived, usual.survived) if usual.survived else "",
        )
        for value, outcome in values.items()
    ]
    return _table(what, f"<th>Games</th>{heads}", rows)


def _content(tables: Iterable[Coverage]) -> str:
    rows = []
    for table in tables:
        size = len(table.met) + len(table.never)
        rarest = ", ".join(f"{escape(entry)} ({games:,})" for entry, games in list(table.met.items())[:_RAREST])
        missed = "".join(f"<li>{escape(name)}</li>" for name in table.never.values())
        detail = f'<ul class="missed">{missed}</ul>' if missed else f"<small>All met. Rarest: {rarest}</small>"
        if not table.met:
            detail = "<small>None met. The game may not record this table.</small>"
        plot = plots.bar(len(table.met) / max(size, 1))
        rows.append(
            _row(
                table.title,
                f'<td>{len(table.met)} of {size}</td><td class="share">{plot}</td><td class="words">{detail}',
            )
        )
    page = _table("Table", '<th>Met</th><td class="share"></td><th class="words">Never met</th>', rows)
    return _section("Content that never turned up", "Entries that no finished game met.", page) if rows else ""


def _section(title: str, about: str, body: str) -> str:
    return f"<section><h2>{escape(title)}</h2><p>{about}</p>{body}</section>\n"


def _table(what: str, heads: str, rows: Iterable[str]) -> str:
    head = f'<thead><tr><th class="words">{escape(what)}</th>{heads}</tr></thead>'
    return f'<div class="wide" tabindex="0"><table>{head}<tbody>{"".join(rows)}</tbody></table></div>'


def _row(label: str, *cells: str, kind: str = "") -> str:
    return f'<tr class="{kind}"><th scope="row" dir="auto">{escape(label)}</th>{"".join(cells)}</tr>\n'


def _scale(title: str) -> str:
    return f'<th>{title}</th><th class="plot"><div><span>0</span><span>50</span><span>100%</span></div></th>'


def _plotted(rate: Rate | None, usual: Rate | None) -> str:
    return f'{_figure(rate)}<td class="plot">{plots.interval(rate, usual)}</td>' if rate else '<td colspan="2"></td>'


def _figure(rate: Rate) -> str:
    return f"<td>{rate.rate:.1%} <small>({rate.low * 100:.1f}–{rate.high * 100:.1f})</small></td>"
