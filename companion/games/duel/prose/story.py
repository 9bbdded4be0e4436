"""A duel in the exported log: an item for each turn, with all its dice and sums."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import assert_never

from companion.engine.display.document import Block, Bullets, Paragraph
from companion.engine.display.log import Names, faces_text, held_text
from companion.engine.display.story import Passage, Story, closed
from companion.engine.display.styled import Prose, aside, joined, strong
from companion.engine.rules.happenings import Dropped
from companion.engine.rules.sides import members_of, verb_for
from companion.games.duel.prose.narration import Narrator, rolls_text
from companion.games.duel.prose.wording import condition_text
from companion.games.duel.rules import happenings as h
from companion.games.duel.rules.content.rulebook import Rulebook
from companion.games.duel.rules.options import DuelOptions
from companion.games.duel.rules.turn.effects import UNGUARDED
from companion.text import listed, signed

_KEY = "A die follows the name of what it was thrown for. A blow is d10×Atk against d8×Def."


class DuelStory(Story):
    def __init__(self, rulebook: Rulebook, options: DuelOptions, name: Names) -> None:
        super().__init__(name)
        self._rulebook, self._options = rulebook, options

    def blocks(self, passages: Iterable[Passage]) -> Iterator[Block]:
        turn = _Item(self._rulebook, self._options, self.name)
        yield Paragraph(aside(_KEY))
        for passage in passages:
            happenings = passage.happenings
            if turn.starts_over_in(passage):
                turn.start_over(passage)
                undone = h.GaveBack | h.TurnBegan
                happenings = tuple(one for one in happenings if not isinstance(one, undone))
            elif passage.interruptions:
                yield from (*turn.take(), *passage.interruptions)
            for happening in happenings:
                if isinstance(happening, h.TurnBegan):
                    yield from turn.finish()
                    turn.begin(happening)
                else:
                    turn.add(happening)
        yield from turn.finish()


class _Item:
    """Gathers a turn, or the initiative, as clauses that are each about one player or nobody."""

    def __init__(self, rulebook: Rulebook, options: DuelOptions, name: Names) -> None:
        self._rulebook, self._options, self._name = rulebook, options, name
        self._narrator = Narrator(rulebook, options, name)
        self._label = "Initiative"
        # The number of the turn, for as long as none of it has been told.
        self._untold: int | None = None
        self._rulings: list[Prose] = []
        self._clauses: list[tuple[str, Prose]] = []
        self._initiative: list[str] = []
        # Dice whose ability or blow has not come to an end yet, by the type of that end.
        self._pending: dict[type, list[tuple[str, Prose]]] = {}
        self._hp: dict[str, h.HpMoved] = {}

    def starts_over_in(self, passage: Passage) -> bool:
        """Whether a ruling takes back this turn's beginning, which then need not be told."""
        began = (one.number for one in passage.happenings if isinstance(one, h.TurnBegan))
        return list(began) == [self._untold]

    def start_over(self, passage: Passage) -> None:
        """Begin again, with the ruling as the first thing that the turn says."""
        lists = (block for block in passage.interruptions if isinstance(block, Bullets))
        self._rulings += [item for block in lists for item in block.items]
        self._clauses, self._hp = [("", ruling) for ruling in self._rulings], {}
        self.begin(next(one for one in passage.happenings if isinstance(one, h.TurnBegan)))

    def begin(self, turn: h.TurnBegan) -> None:
        self._label, self._untold = f"Turn {turn.number}", turn.number
        if turn.skipped:
            self._say("", f"{self._name(turn.side)} {verb_for(turn.side, 'rest')}")
        elif turn.stunned_by:
            why = self._narrator.stunned(turn.side, turn.stunned_by)
            self._say("", f"{self._name(turn.side)} {why}")

    def add(self, happening: object) -> None:
        name = self._name
        match happening:
            case _ if isinstance(happening, h.Action):
                self._act(happening)
            case h.InitiativeRolled(player, face):
                self._initiative.append(f"{name(player)} {face}")
            case h.InitiativeSettled(leaders):
                self._keep_initiative()
                act = "tie" if leaders[1:] else verb_for(leaders[0], "start")
                self._say("", f"{listed(map(name, leaders))} {act}")
            case h.WoreOff(side, ability):
                self._say("", f"{self._name_of(ability)} wears off {name(side)}")
            case h.SatOut(player):
                self._tell(player, "rests")
            case h.KnockedOut(side, by_ruling):
                self._say("", ("Out: " if by_ruling else "Knocked out: ") + strong(name(side)))
            case h.GaveBack(hp):
                self._say("", f"The Vampyre gives back {hp.before - hp.after}")
                self._move(hp)
            case Dropped(dice):
                texts = (held_text(die, name, self._name_of(die.ability)) for die in dice)
                self._say("", f"Unused: {listed(texts)}")

    def _act(self, action: h.Action) -> None:
        match action:
            case h.Landed(attacker=attacker, defender=defender, damage=damage):
                self._pending.pop(h.Landed, None)
                sums = self._narrator.sums(action, "×")
                foe = self._name(defender)
                hit = f"hits {foe} for " + strong(damage) if damage else f"does {foe} no harm"
                self._tell(attacker, hit + f" ({sums})")
                self._move(action.hp)
            case h.Used():
                self._pending.pop(h.Used, None)
                self._say(action.player, self._used(action))
            case h.Attempting(player, ability, faces):
                tried = f"{self._rulebook.abilities[ability].name} {faces_text(faces)}".strip()
                self._pending[h.Used] = [(player, f"{tried} (unfinished)")]
            case h.Swung(player, face):
                self._keep_pending(h.Landed)
                self._pending[h.Landed] = [(player, f"d10 {face} (no blow lands)")]
            case h.Guarded(player, face):
                self._pending.setdefault(h.Landed, []).append((player, f"d8 {face}"))
            case h.RaceRolled(player, id, face, worked):
                race = self._rulebook.races[id]
                if face:
                    outcome = race.boon if worked else "no effect"
                    self._say(player, f"{race.name}'s d12 {face} ({outcome})")
            case h.Fed(player, gain):
                self._tell(player, f"feeds ({signed(gain.after - gain.before)} HP)")
                self._move(gain)
            case h.Ticked(effect, hp):
                change = f"{signed(hp.after - hp.before)} HP"
                self._say("", f"{self._name_of(effect.ability)}: {self._name(hp.side)} {change}")
                self._move(hp)
            case h.Missed(attacker, defender):
                self._tell(attacker, f"misses the hidden {self._name(defender)}")
            case h.Passed():
                pass
            case _:
                assert_never(action)

    def _used(self, used: h.Used) -> str:
        ability = self._rulebook.abilities[used.ability]
        results = [text for effect in used.effects if (text := self._effect(effect, used.player))]
        if not used.worked or used.declined:
            results.insert(0, "turned down" if used.worked else "fails")
        told = f"{ability.name} {rolls_text(used, ability)}".strip()
        return f"{told} ({', '.join(results)})" if results else told

    def _effect(self, effect: h.Effect, user: str) -> str:
        match effect:
            case h.Bonus(_, amount, doubled):
                return f"+{amount}, doubled" if doubled else f"+{amount}"
            case h.ExtraGuard(_, amount):
                return f"+{amount} defence"
            case h.HpMoved(side, before, after):
                self._move(effect)
                change = f"{signed(after - before)} HP"
                return change if user in members_of(side) else f"{self._name(side)} {change}"
            case h.Became(who, condition):
                if condition == UNGUARDED:
                    return f"{self._name(who)} cannot defend"
                return condition_text(condition, self._options) if user in members_of(who) else ""
            case h.Laid():
                return self._narrator.laid(effect)
            case h.Waits():
                return ""
            case h.Stripped(abilities):
                return f"undoes {listed(self._rulebook.abilities[id].name for id in abilities)}"
            case _:
                assert_never(effect)

    def _name_of(self, ability: str) -> str:
        return self._rulebook.abilities[ability].name if ability else ""

    def _say(self, player: str, text: Prose) -> None:
        self._clauses.append((player, text))

    def _tell(self, player: str, deed: Prose) -> None:
        """Add a sentence of its own, which begins with the player's name."""
        self._say("", f"{self._name(player)} " + deed)

    def _move(self, move: h.HpMoved) -> None:
        first = self._hp.get(move.side, move)
        self._hp[move.side] = h.HpMoved(move.side, first.before, move.after)

    def _keep_pending(self, end: type) -> None:
        self._clauses += self._pending.pop(end, [])

    def _keep_initiative(self) -> None:
        if self._initiative:
            self._say("", ", ".join(self._initiative))
            self._initiative = []

    def finish(self) -> list[Block]:
        self._keep_initiative()
        for end in list(self._pending):
            self._keep_pending(end)
        return self.take()

    def take(self) -> list[Block]:
        """What has been gathered so far, if anything has."""
        sentences: list[Prose] = []
        for player, clauses in groupby(self._clauses, itemgetter(0)):
            texts = [text for _, text in clauses]
            sentences += [f"{self._name(player)}: " + joined(", ", texts)] if player else texts
        moved = [self._narrator.hp_text(m) for m in self._hp.values() if m.before != m.after]
        self._clauses, self._hp, self._rulings = [], {}, []
        self._untold = None if sentences else self._untold
        if not sentences:
            return []
        parts = [strong(f"{self._label}."), *map(closed, sentences)]
        return [Bullets([joined(" ", [*parts, aside(", ".join(moved))] if moved else parts)])]
