"""The table as it stands, ready to be drawn by any front end."""

from typing import NamedTuple

from companion.projection.play import Frame
from companion.projection.roster import Roster
from companion.projection.state import PICKS
from companion.rules.duel.ability import ATTACK, DEFEND, Bar
from companion.rules.duel.build import ABILITIES
from companion.rules.duel.eligibility import why_not
from companion.rules.duel.game import Duel
from companion.rules.duel.state import (
    ALL_SPELLS,
    CHARGED,
    CONCEALED,
    DISPELLED,
    RESTING,
    Fighter,
    Side,
)
from companion.rules.games import GAMES
from companion.rules.match import Faces, Game, Question
from companion.rules.well.game import DIRECTIONS, Well, faces_of
from companion.story import wording
from companion.story.line import plain
from companion.story.log import ending
from companion.story.phrase import quoted
from companion.story.wording import Names


class Skill(NamedTuple):
    """A spell or skill. With no `reason` it can be used, at the moment that `when` names."""

    id: str
    name: str
    spell: bool
    when: str
    reason: str
    offered: bool


class Sheet(NamedTuple):
    id: str
    name: str
    build: str
    atk: int
    defence: int
    conditions: tuple[str, ...]
    skills: tuple[Skill, ...]

    def barred(self) -> list[tuple[str, str]]:
        """What cannot be used and why, with abilities that share a reason named together."""
        groups: dict[str, list[Skill]] = {}
        for skill in self.skills:
            if skill.reason:
                groups.setdefault(skill.reason, []).append(skill)
        return [(self._label(group), reason) for reason, group in groups.items()]

    def _label(self, group: list[Skill]) -> str:
        if len(group) > 1 and len(group) == len(self.skills):
            return "all"
        if len(group) > 2 and all(skill.spell for skill in group):
            return "spells" if len(group) == sum(s.spell for s in self.skills) else "other spells"
        return ", ".join(skill.id for skill in group)


class Seat(NamedTuple):
    """A side with its HP, or a Well player with their chips."""

    id: str
    name: str
    amount: int
    start: int
    # throwing, attacking, defending, out, winner, or nothing.
    role: str
    asked: bool
    turns: int = 0
    sheets: tuple[Sheet, ...] = ()
    faces: Faces = ()
    net: int = 0


class Offer(NamedTuple):
    id: str
    word: str
    dice: str = ""
    needs: str = ""
    gist: str = ""


class Board(NamedTuple):
    title: str = ""
    progress: str = ""
    seats: tuple[Seat, ...] = ()
    # None outside the Well.
    pot: int | None = None
    # The question or, once the match is over, its result.
    headline: str = "No match yet"
    over: bool = False
    asked: tuple[str, ...] = ()
    dice: Faces = ()
    offers: tuple[Offer, ...] = ()


def board_of(frame: Frame, roster: Roster) -> Board:
    match, name = frame.resume(), roster.name
    if match is None or frame.setup is None:
        return Board()
    game, question = match.game, match.question
    asked = tuple(question.player.split("+")) if question else ()
    if isinstance(game, Well):
        seats = tuple(_player(game, player, asked, name) for player in game.seats)
        board = Board("", f"game {game.number} of {game.options.games}", seats, game.pot)
    else:
        assert isinstance(game, Duel)
        seats = tuple(_side(game, side, question, name) for side in game.sides.values())
        board = Board("", f"turn {game.turn}" if game.turn else "initiative", seats)
    board = board._replace(title=GAMES[frame.setup.game].title)
    if question is None:
        stopped = not game.winners and any(seat.amount for seat in seats)
        return board._replace(
            headline=plain(ending(game.winners, name, stopped=stopped)), over=True
        )
    return board._replace(
        headline=wording.ask(question, game, name),
        asked=asked,
        dice=question.dice,
        offers=tuple(_offer(word, question, game, name) for word in question.offers),
    )


def _offer(word: str, question: Question, game: Game, name: Names) -> Offer:
    if question.key in PICKS:
        assert isinstance(game, Duel)
        if question.key == "target":
            gist = f"{game.sides[word].shown_hp} HP"
        else:
            gist = f"Def {game.now.stat(game.fighters[word], DEFEND)}"
        return Offer(word, quoted(name(word)), gist=gist)
    if isinstance(game, Well) and word in DIRECTIONS:
        return Offer(word, word, gist=f"{name(game.neighbour(word))} pays")
    if ability := ABILITIES.get(word):
        dice, needs = wording.throws_name(ability), wording.needs_text(ability)
        return Offer(word, word, dice, "on " * needs.isdecimal() + needs, ability.gist)
    return Offer(word, word)


def _player(well: Well, id: str, asked: tuple[str, ...], name: Names) -> Seat:
    role = "winner" if id in well.winners else "throwing" if id in asked else ""
    seat = Seat(id, name(id), well.chips[id], well.options.chips, role, id in asked)
    return seat._replace(faces=faces_of(id, well.owners), net=well.net[id])


def _side(duel: Duel, side: Side, question: Question | None, name: Names) -> Seat:
    roles = {
        "winner": side.id in duel.winners,
        "out": side.out,
        "attacking": side is duel.now.side,
        "defending": side is duel.now.foe,
    }
    return Seat(
        side.id,
        name(side.id),
        side.shown_hp,
        duel.options.hp,
        next((role for role, holds in roles.items() if holds), ""),
        question is not None and question.player in (side.id, *side.members),
        side.turns,
        tuple(_sheet(duel, fighter, question, name) for fighter in duel.now.members(side)),
    )


def _sheet(duel: Duel, fighter: Fighter, question: Question | None, name: Names) -> Sheet:
    turn, skills = duel.now, []
    mine = question if question and question.player == fighter.id else None
    phase = mine.key if mine and mine.key in fighter.kit.by_phase else ""
    for ability in fighter.kit.abilities.values():
        why = why_not(turn, fighter, ability, phase)
        if why is Bar.PHASE:
            why = why_not(turn, fighter, ability)
        reason = wording.reason_text(why, fighter, ability, name) if why else ""
        offered = mine is not None and ability.id in mine.offers
        when = wording.moments(ability)
        skills.append(Skill(ability.id, ability.name, ability.spell, when, reason, offered))
    conditions = [DISPELLED] * (fighter.side.id in turn.dispelled) + [CHARGED] * fighter.charged
    if fighter.concealed:
        halves: dict[tuple[str, ...], str] = {(ATTACK,): " (attack)", (DEFEND,): " (defence)"}
        conditions.append(CONCEALED + halves.get(fighter.concealed, ""))
    if fighter.resting:
        # Resting hides every other reason, so the other waits are named here too.
        for what, ready in fighter.waits.items():
            label = what if what in (RESTING, ALL_SPELLS) else ABILITIES[what].name
            conditions.append(f"{label}: {wording.ready_text(fighter.side.id, ready, name)}")
    return Sheet(
        fighter.id,
        name(fighter.id),
        wording.build_name(fighter.kit.build),
        turn.stat(fighter, ATTACK),
        turn.stat(fighter, DEFEND),
        tuple(conditions),
        tuple(skills),
    )
