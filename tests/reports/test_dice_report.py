from random import Random

import mpmath
import pytest

from companion.reports.layout import text_of
from companion.reports.odds import dice_report, fairness
from companion.reports.odds.tally import DiceCount, Tally
from tests.gm import DUMMY

LABBY = [53222, 52118, 52465, 52338, 52244, 53285]


def tally_of(gm):
    return Tally().add_session(gm.session)


def counted(*dice):
    tally = Tally()
    for counts in dice:
        tally.dice[len(counts)] = DiceCount(len(counts))
        tally.dice[len(counts)].counts = counts
    return tally


def text(tally):
    return text_of(dice_report.page(tally), 1000)


def test_labbys_dice_are_unfair_and_it_hardly_matters():
    report = text(counted(LABBY))
    assert "The d6 looks uneven." in report and "p <" not in report
    details = text_of(dice_report.page(counted(LABBY), details=True), 500)
    assert "Chi-square 24.73 on 5 degrees of freedom, p < 0.001" in details
    assert "no face is off by more than 1.3%" in report


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12, 20])
def test_p_values_agree_with_mpmath(sides):
    rng = Random(sides)
    for spread in (1, 5, 20, 400, 5000):
        counts = [10 + rng.randint(0, spread) for _ in range(sides)]
        fit, total = fairness.fit(counts), sum(counts)
        chi_square = sides * sum(count**2 for count in counts) / total - total
        tail = mpmath.gammainc((sides - 1) / 2, fit.chi_square / 2, regularized=True)
        assert fit.chi_square == pytest.approx(chi_square)
        assert fit.p_value == pytest.approx(float(tail), rel=1e-9, abs=1e-300)
    assert fairness.two_sided(sides / 7) == pytest.approx(float(2 * mpmath.ncdf(-sides / 7)))


def test_too_few_rolls_under_five_a_face():
    assert dice_report.as_json(counted([5, 5, 5, 4]))["dice"]["d4"]["p_value"] is None
    assert "Too few rolls" in text(counted([5, 5, 5, 4]))
    assert dice_report.as_json(counted([5, 5, 5, 5]))["dice"]["d4"]["p_value"] == 1


def test_testing_several_dice_raises_the_bar():
    odd = [38, 22, 20, 20]
    assert "Suspicious" in text(counted(odd))
    assert "Suspicious" not in text(counted(odd, [9] * 6, [9] * 8))
    assert fairness.allowing_for_several({4: 0.01, 6: 0.04, 8: 0.03}) == {4: 0.03, 8: 0.06, 6: 0.06}


def test_undone_and_corrected_rolls_do_not_count(gm):
    gm("new well Ann Bob", "111", "222", "undo", "345", "fix 2 666")
    assert tally_of(gm).dice[6].counts == [0, 0, 1, 1, 1, 3]


def test_streaks_and_what_followed_a_1(gm):
    gm("new well Ann Bob chips=99", "123", "112", "456", "666", "654", "136", "221")
    rolls = tally_of(gm).dice[6]
    assert (rolls.hot, rolls.cold, rolls.after_one, rolls.ones_after_one) == (3, 2, 9, 3)


def test_luck_is_paying_in_the_well_and_rolling_high_in_a_duel(gm):
    assert "Luckiest player: Ann" in text(tally_of(gm("new well Ann Bob chips=99", *["112"] * 4)))
    gm("undo 5").duel(DUMMY, options="hp=999")(*["1 8", "10 1"] * 5)
    assert "Luckiest player: Bob" in text(tally_of(gm))


def test_the_foes_quick_draw_die_is_not_the_mystics(gm):
    tally = tally_of(gm.duel("elf mystic atk=3")("quick-draw 4 1"))
    assert (tally.dice[4].counts, tally.players["ann"].dice[4].counts) == (
        [1, 0, 0, 1],
        [0, 0, 0, 1],
    )


def test_empty_and_tiny_sessions_get_plain_sentences(gm):
    assert "No dice have been rolled yet." in text(tally_of(gm))
    assert "too soon to name the luckiest" in text(tally_of(gm("new well Ann Bob", "123")))


def test_a_warriors_d20_is_neither_lucky_nor_unlucky(gm):
    gm.duel("dwarf warrior atk=2")
    before = Tally().add_session(gm.session).players["ann"].luck
    assert Tally().add_session(gm("warrior-strike 20").session).players["ann"].luck == before
