"""The statistics behind the dice report."""

from collections.abc import Mapping, Sequence
from math import erfc, exp, lgamma, log, sqrt

from msgspec import Struct

# Under this many rolls a face, the chi-square approximation is not to be trusted.
FEWEST_A_FACE = 5
SURPRISING = 0.05


class Fit(Struct, frozen=True):
    chi_square: float
    p_value: float
    # The face furthest from its share, and by what fraction of that share.
    face: int
    deviation: float


def chi_square_tail(statistic: float, freedom: int) -> float:
    """The chance of a statistic at least this large. Whole degrees of freedom give a finite sum."""
    if statistic <= 0:
        return 1.0
    half, odd = statistic / 2, freedom % 2
    powers = (term + odd / 2 for term in range(freedom // 2))
    series = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, series + odd * erfc(sqrt(half)))


def fit(counts: Sequence[int]) -> Fit | None:
    """How well `counts` by face fit a fair die; None if there are too few rolls to say."""
    expected = sum(counts) / len(counts)
    if expected < FEWEST_A_FACE:
        return None
    statistic = sum((seen - expected) ** 2 for seen in counts) / expected
    worst = max(counts, key=lambda seen: abs(seen - expected))
    p_value = chi_square_tail(statistic, len(counts) - 1)
    return Fit(statistic, p_value, counts.index(worst) + 1, worst / expected - 1)


def allowing_for_several(p_values: Mapping[int, float]) -> dict[int, float]:
    """Holm's adjustment: test enough fair dice, and one will look cursed."""
    adjusted, floor = {}, 0.0
    for rank, die in enumerate(sorted(p_values, key=p_values.__getitem__)):
        floor = adjusted[die] = max(floor, min(1.0, (len(p_values) - rank) * p_values[die]))
    return adjusted


def two_sided(z: float) -> float:
    return erfc(abs(z) / sqrt(2))
