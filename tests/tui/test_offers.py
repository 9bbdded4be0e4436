"""Offers go by their printed names, and the keys that are marked in them pick them."""

from contextlib import suppress
from random import Random

import pytest

from companion import Refusal
from companion.engine.input.command import Input
from companion.language.screen_words import WORDS
from tests.gm import GM
from tests.random_play import GAMES, answer, set_up
from tests.tui.driver import using


def check_keys(session):
    """Each offer's keys do what a click on it does, alone and before a die."""
    board, now = session.table.board(), session.table.snapshot()
    found = session.hints.shortest_keys(board.offers)
    for offer in board.offers:
        text, start = found[offer.id].text, found[offer.id].start
        assert text.lower() not in WORDS
        assert start is None or offer.title[start:].lower().startswith(text.lower())
        for faces in [(), (2,) * len(offer.dice)] if offer.roll else [()]:
            with_click = Input.of(offer.id, *faces)
            typed = session.read(" ".join([text.lower(), *map(str, faces)]))
            assert now.after(typed).entry == now.after(with_click).entry
    return len(board.offers)


@pytest.mark.parametrize("game", GAMES[1:])
def test_the_marked_keys_pick_their_offer_in_random_play(gm, game):
    rng, checked = Random(game), 0
    for _ in range(6):
        gm(*set_up(rng, game))
        for name in ("Ann", "Bob"):
            with suppress(Refusal):
                gm(f"rename {name} {rng.choice(['F', 'Le', 'S', 'Ri', 'Dice', 'Sh', 'Ward'])}")
        for _ in range(30):
            if gm.state["prompt"]:
                checked += check_keys(gm.session)
                gm(answer(rng, gm.state["prompt"]))
    assert checked > 10


def test_keys_avoid_commands_and_are_not_joined_to_the_die_after_them(gm):
    skills = ["fire", "fire-2", "dice-storm", "dicey"]
    gm(*(f"define skill {id} when=attack die=4 bonus=roll" for id in skills))
    gm(f"define class odd skills={','.join(skills)}").duel("elf odd atk=3")
    keys = gm.session.hints.shortest_keys(gm.session.table.board().offers)
    assert [keys[id].text for id in ("dice-storm", "dicey", "fire-2")] == ["S", "Dicey", "fire-2"]


async def test_nine_offers_fit_a_small_screen_by_name_with_their_keys_underlined():
    gm = GM("night")(
        "define class sage spells=all skills=volley,shining-shot,soul-devour,quick-draw"
    )
    board = gm.duel("elf sage atk=3", "fiend mystic atk=2").session.table.board()
    assert len(board.offers) == 9
    async with using(gm) as user:
        assert all(offer.name in user.screen for offer in board.offers)
        assert "dark-shroud" not in user.screen
        assert "Ann attacks Bob: roll the d10" in user.screen and "100/100" in user.screen
        strips = user.app.screen._compositor.render_strips()
        marked = [s.text for row in strips for s in row if s.style.underline and s.style.bold]
        assert marked == [
            keys.text for keys in gm.session.hints.shortest_keys(board.offers).values()
        ]
        await user.type("sheets\n")
        await user.sees("Quick Draw")
