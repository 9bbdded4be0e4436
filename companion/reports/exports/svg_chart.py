"""Draws a chart as inline SVG. Each line has its own dashes and marker, as well as its colour."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import count

from msgspec import Struct

from companion.engine.display.direction import isolate_words
from companion.engine.display.document import Chart
from companion.reports.layout import resampled
from companion.text import signed

_WIDTH, _HEIGHT = 380, 210
_LEFT, _RIGHT, _TOP, _BOTTOM = 38, 368, 10, 174
_MOST_POINTS, _MARKERS = 300, 5


# Each pen's dashes, and its marker: a path that starts from the point which it marks.
_PENS = (
    ("none", "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0"),
    ("7 3", "m-3 -3h6v6h-6z"),
    ("2 3", "m0 -4.5l4 7.5h-8z"),
    ("9 3 2 3", "m0 -4.5l4.5 4.5l-4.5 4.5l-4.5 -4.5z"),
    ("14 4", "m0 4.5l4 -7.5h-8z"),
    ("4 2", "m-1.3 -4h2.6v2.7h2.7v2.6h-2.7v2.7h-2.6v-2.7h-2.7v-2.6h2.7z"),
)


class Scale(Struct, frozen=True):
    """The ranges of the axes."""

    steps: int
    low: int
    high: int

    def x(self, step: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * step / self.steps, 1)

    def y(self, value: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - self.low) / (self.high - self.low), 1)


def figures(chart: Chart) -> Iterator[str]:
    """A figure for as many series as there are pens, all on one scale."""
    series, values = list(chart.series.items()), chart.series.values()
    low, high = min(0, *map(min, values)), max(1, *map(max, values))
    scale = Scale(steps=max(1, chart.points - 1), low=low, high=high)
    label = escape(f"{chart.title} by {chart.step.lower()}")
    for start in range(0, len(series), len(_PENS)):
        lines, legend = [], []
        for pen, (name, line) in enumerate(series[start : start + len(_PENS)]):
            lines.append(_line(line, pen, scale))
            sample = _stroke(pen, [(0, 6), (44, 6)], [(22, 6)])
            last = signed(line[-1]) if low < 0 else line[-1]
            legend.append(
                f'<span><svg viewBox="0 0 44 12" aria-hidden="true">{sample}</svg> '
                f"{isolate_words(escape(name), '<bdi>', '</bdi>')} <b>{last}</b></span>"
            )
        yield "\n".join(
            (
                f"<figure>\n<figcaption>{label}</figcaption>",
                f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{label}">',
                *_axes(scale, chart.step),
                *lines,
                f'</svg>\n<p class="legend">{" ".join(legend)}</p>\n</figure>',
            )
        )


def _ticks(low: int, high: int, most: int) -> range:
    """Round numbers from `low` to `high`."""
    gaps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    gap = next(gap for gap in gaps if gap * most >= high - low)
    return range(low + -low % gap, high + 1, gap)


def _axes(scale: Scale, step_name: str) -> Iterator[str]:
    for value in _ticks(scale.low, scale.high, 5):
        y, shown = scale.y(value), signed(value) if scale.low < 0 else value
        yield f'<path class="{"grid" if value else "axis"}" d="M{_LEFT} {y}H{_RIGHT}"/>'
        yield f'<text x="{_LEFT - 7}" y="{y}" dy="4" text-anchor="end">{shown}</text>'
    for step in _ticks(0, scale.steps, 8):
        yield f'<text x="{scale.x(step)}" y="{_BOTTOM + 17}">{step}</text>'
    yield f'<text x="{(_LEFT + _RIGHT) // 2}" y="{_HEIGHT - 4}">{escape(step_name)}</text>'


def _line(values: Sequence[int], pen: int, scale: Scale) -> str:
    drawn = resampled(values, min(len(values), _MOST_POINTS))
    stride = (len(values) - 1) / max(1, len(drawn) - 1)
    points = [(scale.x(place * stride), scale.y(value)) for place, value in enumerate(drawn)]
    # Staggered, so that lines which run together still show each other's markers.
    gap = max(1, len(points) // _MARKERS)
    return _stroke(pen, points, [*points[pen % gap : -1 : gap], points[-1]])


def _stroke(
    pen: int, points: Sequence[tuple[float, float]], marked: Sequence[tuple[float, float]]
) -> str:
    dashes, marker = _PENS[pen]
    path = " ".join(f"{x:g},{y:g}" for x, y in points)
    markers = "".join(f"M{x:g} {y:g}{marker}" for x, y in marked)
    return (
        f'<g class="pen{pen}"><polyline points="{path}" stroke-dasharray="{dashes}"/>'
        f'<path d="{markers}"/></g>'
    )
