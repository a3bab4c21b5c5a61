"""SVG plots. Positions are percentages, so that a plot fits any width while its text keeps its size."""

from collections.abc import Mapping, Sequence
from html import escape
from math import ceil

from smallhours.lab.figures import Step
from smallhours.lab.rates import Rate

_QUARTERS = (0, 25, 50, 75, 100)
_SPANS = (0.2, 0.4, 0.6, 1.0)
"""How far below 100% the survival plot may reach: the least that holds every band."""
_DASHES = ("none", "9 4", "2 4", "12 4 2 4", "5 5")
_COLOURS = 6
_MOST_TICKS = 10


def interval(rate: Rate, usual: Rate | None = None) -> str:
    """A dot and whisker on a scale from 0 to 100%. The dot is filled if the interval leaves out the usual rate."""
    marks = [f'<line class="grid" x1="{x}%" x2="{x}%" y2="100%"/>' for x in _QUARTERS]
    if usual:
        marks.append(f'<line class="usual" x1="{usual.rate:.2%}" x2="{usual.rate:.2%}" y2="100%"/>')
    apart = usual is None or not rate.low <= usual.rate <= rate.high
    marks.append(f'<line class="whisker" x1="{rate.low:.2%}" x2="{rate.high:.2%}" y1="50%" y2="50%"/>')
    marks.append(f'<circle class="dot{" apart" * apart}" cx="{rate.rate:.2%}" cy="50%" r="4.5"/>')
    return f'<svg class="strip" aria-hidden="true">{"".join(marks)}</svg>'


def bar(length: float) -> str:
    """A bar that fills this share of its cell."""
    return f'<svg class="strip" aria-hidden="true"><rect class="bar" y="7" height="16" width="{length:.2%}"/></svg>'


def survival(curves: Mapping[str, Sequence[Step]]) -> str:
    """The share alive after each step: a line for each party, in the band of its interval."""
    steps = max(map(len, curves.values()))
    lowest = min(step.alive.low for curve in curves.values() for step in curve)
    span = next(span for span in _SPANS if lowest >= 1 - span)
    axes = [
        f'<line class="grid" x2="100%" y1="{100 - y}%" y2="{100 - y}%"/>'
        f'<text dx="-8" dy="4" y="{100 - y}%" text-anchor="end">{1 - span + span * y / 100:.0%}</text>'
        for y in _QUARTERS
    ] + [
        f'<text x="{step / steps:.2%}" y="100%" dy="22" text-anchor="middle">{step or "Start"}</text>'
        for step in range(0, steps + 1, ceil(steps / _MOST_TICKS))
    ]
    lines, key, endings = [], [], []
    for index, (label, curve) in enumerate(curves.items()):
        rates = [step.alive for step in curve]
        pen = f'class="curve c{index % _COLOURS}" stroke-dasharray="{_DASHES[index % len(_DASHES)]}"'
        band = _points([rate.high for rate in rates]) + _points([rate.low for rate in rates])[::-1]
        lines.append(f'<polygon class="band c{index % _COLOURS}" points="{" ".join(band)}"/>')
        lines.append(f'<polyline {pen} points="{" ".join(_points([rate.rate for rate in rates]))}"/>')
        key.append(f'<li><svg aria-hidden="true"><line {pen} x2="36" y1="6" y2="6"/></svg>{escape(label)}</li>')
        endings.append(f"{label}: {rates[-1].rate:.0%} alive at the end")
    return (
        f'<div class="chart"><svg role="img" aria-label="{escape(". ".join(endings))}">{"".join(axes)}'
        f'<svg viewBox="0 0 {steps} {span}" preserveAspectRatio="none">{"".join(lines)}</svg></svg></div>'
        f'<ul class="key">{"".join(key)}</ul>'
    )


def _points(shares: list[float]) -> list[str]:
    return [f"{step},{1 - share:.4f}" for step, share in enumerate([1.0, *shares])]
