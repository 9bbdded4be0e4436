"""The dice report, as a page and as JSON."""

from math import ceil, sqrt
from typing import Any

from companion.engine.display.document import Block, Drawing, Grid, Heading, Paragraph, Right
from companion.engine.display.styled import Prose, strong
from companion.reports.layout import columns
from companion.reports.odds import fairness
from companion.reports.odds.fairness import FEWEST_A_FACE, SURPRISING, Fit
from companion.reports.odds.tally import DiceCount, Player, Tally
from companion.text import count, listed

FEWEST_FOR_LUCK = 10
_HOW_TO_ASK = "For the statistics, type dice details, or run companion stats --details."


def _fits(tally: Tally) -> tuple[dict[int, Fit], dict[int, float]]:
    fits = {
        sides: fit for sides, rolls in tally.dice.items() if (fit := fairness.fit(rolls.counts))
    }
    return fits, fairness.allowing_for_several({sides: fit.p_value for sides, fit in fits.items()})


def luckiest(tally: Tally) -> Player | None:
    seen = [player for player in tally.players.values() if player.chances >= FEWEST_FOR_LUCK]
    return max(seen, key=lambda player: player.luck) if len(seen) > 1 else None


def as_json(tally: Tally) -> dict[str, Any]:
    fits, adjusted = _fits(tally)

    def figures(rolls: DiceCount) -> dict[str, Any]:
        counts = {str(face): seen for face, seen in enumerate(rolls.counts, 1)}
        return {"counts": counts, "rolls": rolls.total, "mean": rolls.mean}

    def die(sides: int) -> dict[str, Any]:
        fit = fits.get(sides)
        return figures(tally.dice[sides]) | {
            "chi_square": fit and fit.chi_square,
            "p_value": fit and fit.p_value,
            "adjusted_p_value": adjusted.get(sides),
            "largest_deviation": fit and fit.deviation,
        }

    return {
        "dice": {f"d{sides}": die(sides) for sides in sorted(tally.dice)},
        "players": {
            player.name: {
                "luck": player.luck,
                "dice": {f"d{sides}": figures(player.dice[sides]) for sides in sorted(player.dice)},
            }
            for player in tally.players.values()
        },
    }


def page(tally: Tally, *, details: bool = False) -> list[Block]:
    """The verdict in words. The `details` add the statistics behind it."""
    blocks: list[Block] = [Heading("The dice")]
    if not tally.dice:
        return [*blocks, Paragraph("No dice have been rolled yet.")]
    fits, adjusted = _fits(tally)
    blocks.append(Paragraph(strong(_verdict(adjusted)) + f" {_luck(tally)}"))
    for sides, rolls in sorted(tally.dice.items()):
        finding = _about(fits[sides], adjusted[sides]) if sides in fits else _too_few(rolls)
        blocks += [Heading(f"d{sides}: {count(rolls.total, 'roll')}", 3), Paragraph(finding)]
        if details:
            blocks.append(Paragraph(_statistics(rolls, fits.get(sides), adjusted)))
        if rolls.total > 2:
            blocks.append(_histogram(rolls))
    if not details:
        return [*blocks, Paragraph(_HOW_TO_ASK)]
    return [*blocks, Heading("By player", 3), _by_player(tally), *_superstition(tally)]


def brief(tally: Tally) -> list[Block]:
    """The report in one table, for the end of a log."""
    fits, adjusted = _fits(tally)
    rows = [
        (
            f"d{sides}",
            f"{rolls.total:,}",
            " ".join(map(str, rolls.counts)),
            _finding(adjusted[sides]) if sides in fits else "Too few rolls to judge",
        )
        for sides, rolls in sorted(tally.dice.items())
    ]
    headers = ("Die", Right("Rolls"), "Times each face came up, from 1", "Fair?")
    verdict = Paragraph(strong(_verdict(adjusted)) + f" {_luck(tally)}")
    return [Heading("The dice"), verdict, Grid(headers, rows)]


def _verdict(p_values: dict[int, float]) -> str:
    if not p_values:
        return "It takes more rolls to tell if the dice are fair."
    odd = [f"d{sides}" for sides, p_value in sorted(p_values.items()) if p_value < SURPRISING]
    if not odd:
        return "The dice look fair."
    return f"The {listed(odd)} {'look' if odd[1:] else 'looks'} uneven."


def _finding(p_value: float) -> str:
    if p_value >= SURPRISING:
        return "No sign of a curse"
    return "Almost surely not fair" if p_value < 0.001 else "Suspicious"


def _luck(tally: Tally) -> str:
    lucky = luckiest(tally)
    if lucky is None:
        return "It is too soon to name the luckiest player."
    usual = fairness.two_sided(lucky.luck) * len(tally.players) >= SURPRISING or lucky.luck < 0
    remark = "within what chance gives" if usual else "beyond what chance usually gives"
    return f"Luckiest player: {lucky.name}, {remark}."


def _p(value: float) -> str:
    return (
        "p < 0.001" if value < 0.001 else f"p = {value:.3f}" if value < 0.1 else f"p = {value:.2f}"
    )


def _too_few(rolls: DiceCount) -> Prose:
    return strong("Too few rolls") + f" to judge: it takes {FEWEST_A_FACE * rolls.sides}."


def _about(fit: Fit, p_value: float) -> Prose:
    size = f"{abs(fit.deviation):.0%}" if abs(fit.deviation) > 0.05 else f"{abs(fit.deviation):.1%}"
    furthest = (
        f"The {fit.face} came up {size} {'more' if fit.deviation > 0 else 'less'} than its share"
    )
    finding = strong(_finding(p_value))
    if p_value >= SURPRISING:
        usual = f"{furthest}, which chance can do" if fit.deviation else "Every face had its share"
        return finding + f". {usual}."
    if abs(fit.deviation) < 0.05:
        size = f"{ceil(abs(fit.deviation) * 1000) / 10:g}%"
        return finding + f", but too slightly to notice: no face is off by more than {size}."
    rarity = "under once in 1,000" if p_value < 0.001 else f"about once in {round(1 / p_value)}"
    return finding + f". {furthest}. Fair dice look this uneven {rarity} reports."


def _statistics(rolls: DiceCount, fit: Fit | None, adjusted: dict[int, float]) -> str:
    told = f"Mean {rolls.mean:.2f}, against {rolls.expected} expected. "
    told += f"Longest streaks: {count(rolls.hot, 'high throw')}, {rolls.cold} low."
    if fit is None:
        return told
    test = f"Chi-square {fit.chi_square:.2f} on {rolls.sides - 1} degrees of freedom"
    several = f"; {_p(adjusted[rolls.sides])} allowing for {len(adjusted)} dice tested"
    return f"{told} {test}, {_p(fit.p_value)}{several if len(adjusted) > 1 else ''}."


def _histogram(rolls: DiceCount) -> Drawing:
    top = max(rolls.counts)
    cell = max(2, len(str(top)))
    across = rolls.sides if rolls.sides * (cell + 1) < 70 else ceil(rolls.sides / 2)
    rows: list[str] = []
    for start in range(0, rolls.sides, across):
        counts = rolls.counts[start : start + across]
        rows += [
            "     " + "".join(f" {bar * cell}" for bar in row) for row in columns(counts, top, 3)
        ]
        for label, values in (
            ("face", range(start + 1, start + len(counts) + 1)),
            ("times", counts),
        ):
            rows.append(f"{label:5}" + "".join(f" {value:>{cell}}" for value in values))
    return Drawing([row.rstrip() for row in rows])


def _by_player(tally: Tally) -> Grid:
    rows: list[tuple[str, ...]] = []
    for player in tally.players.values():
        for place, (sides, rolls) in enumerate(sorted(player.dice.items())):
            bars = columns(rolls.counts, max(rolls.counts), 1)[0].replace(" ", "·")
            means = f"{rolls.mean:.1f} / {rolls.expected}"
            name = "" if place else player.name
            rows.append(
                (name, f"d{sides}", f"{rolls.total:,}", means, f"{rolls.hot} / {rolls.cold}", bars)
            )
    return Grid(
        ("Player", "Die", Right("Rolls"), Right("Mean / fair"), Right("High / low run"), "Faces"),
        rows,
    )


def _superstition(tally: Tally) -> list[Block]:
    heading = Heading("Is a 1 less likely after a 1?", 3)
    seen = [rolls for _, rolls in sorted(tally.dice.items()) if rolls.after_one]
    if not seen:
        return [heading, Paragraph("No throw has followed a 1 yet.")]
    ones = sum(rolls.ones_after_one for rolls in seen)
    expected = sum(rolls.after_one / rolls.sides for rolls in seen)
    variance = sum(rolls.after_one * (rolls.sides - 1) / rolls.sides**2 for rolls in seen)
    p_value = fairness.two_sided((ones - expected) / sqrt(variance))
    if expected < FEWEST_A_FACE:
        verdict = "too few rolls to judge"
    elif p_value >= SURPRISING:
        verdict = f"no sign that the dice remember ({_p(p_value)})"
    else:
        verdict = (
            f"{'fewer' if ones < expected else 'more'} than chance usually gives ({_p(p_value)})"
        )
    rows: list[tuple[str, ...]] = [
        (f"d{r.sides}", f"{r.after_one:,}", f"{r.ones_after_one:,}", f"{r.after_one / r.sides:.1f}")
        for r in seen
    ]
    found = (
        f"Throws that followed a 1 held {count(ones, 'more 1')}, against {expected:.1f} expected"
    )
    grid = Grid(("Die", Right("Dice after a 1"), Right("Showed 1"), Right("Expected")), rows)
    return [heading, Paragraph(f"{found}: {verdict}."), grid]
