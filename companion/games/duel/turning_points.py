"""The few moments that decided a duel."""

from companion.engine.display.log import Names
from companion.engine.display.styled import Prose, strong
from companion.engine.rules.sides import verb_for
from companion.games.duel.rules import happenings as h
from companion.games.duel.rules.content.rulebook import Rulebook

_MOST_RESCUES = 3


class TurningPoints:
    """Takes in a duel's happenings one at a time, and keeps each moment with its turn."""

    def __init__(self) -> None:
        self.turn = 0
        # The first of the hardest blows, after its turn.
        self.biggest: tuple[int, h.Landed] | None = None
        self._rescues: list[tuple[int, h.Used, h.HpMoved]] = []
        self._joins: list[tuple[int, str]] = []
        # By side: what last took HP from it. Then each knock-out, with that cause.
        self._last_hurt: dict[str, h.Landed | h.Used | h.Ticked] = {}
        self._knock_outs: list[tuple[int, str, h.Landed | h.Used | h.Ticked]] = []
        # The last change of lead: its turn, the new leader, their HP and the next best.
        self._lead: tuple[int, str, int, int] | None = None
        self._lead_changed = False

    def note(self, happening: object) -> None:
        match happening:
            case h.TurnBegan(number):
                self.turn = number
            case h.TurnEnded(hp):
                self._note_lead(hp)
            case h.Landed(damage=damage, hp=move) if damage:
                self._last_hurt[move.side] = happening
                if self.biggest is None or damage > self.biggest[1].damage:
                    self.biggest = (self.turn, happening)
            case h.Used(effects=effects):
                for move in (one for one in effects if isinstance(one, h.HpMoved)):
                    if move.after < move.before:
                        self._last_hurt[move.side] = happening
                    elif move.before <= 0 < move.after:
                        self._rescues.append((self.turn, happening, move))
            case h.Ticked(_, move) if move.after < move.before:
                self._last_hurt[move.side] = happening
            case h.KnockedOut(side, by_ruling=False) if side in self._last_hurt:
                self._knock_outs.append((self.turn, side, self._last_hurt[side]))
            case h.Joined(player):
                self._joins.append((self.turn, player))

    def _note_lead(self, hp: dict[str, int]) -> None:
        first, second, *_ = sorted(hp, key=hp.__getitem__, reverse=True)
        if hp[first] > hp[second] > 0 and (self._lead is None or self._lead[1] != first):
            self._lead_changed = self._lead is not None
            self._lead = (self.turn, first, hp[first], hp[second])

    def told(self, rulebook: Rulebook, name: Names) -> list[Prose]:
        moments = [(turn, f"{name(player)} joins") for turn, player in self._joins]
        if self.biggest and all(cause is not self.biggest[1] for *_, cause in self._knock_outs):
            turn, blow = self.biggest
            moments.append((turn, f"{_hit(blow, name)}, the biggest blow of the match"))
        for turn, used, move in self._rescues[-_MOST_RESCUES:]:
            saviour = rulebook.abilities[used.ability].name
            moments.append((turn, f"{saviour} saves {name(move.side)}, on {move.after} HP"))
        if self._lead and self._lead_changed:
            turn, side, hp, next_best = self._lead
            lead = f"{name(side)} {verb_for(side, 'take')} the lead, {hp} HP to {next_best}"
            moments.append((turn, lead))
        for turn, side, cause in self._knock_outs:
            moments.append((turn, _knock_out(name(side), cause, rulebook, name)))
        moments.sort(key=lambda moment: moment[0])
        return [strong(f"Turn {turn}:") + f" {text}." for turn, text in moments]


def _hit(blow: h.Landed, name: Names) -> str:
    return f"{name(blow.attacker)} hits {name(blow.defender)} for {blow.damage}"


def _knock_out(
    fallen: str, cause: h.Landed | h.Used | h.Ticked, rulebook: Rulebook, name: Names
) -> str:
    if isinstance(cause, h.Landed):
        return f"{name(cause.attacker)} knocks out {fallen} with a blow of {cause.damage}"
    if isinstance(cause, h.Used):
        player, ability = cause.player, cause.ability
    else:
        player, ability = cause.effect.by, cause.effect.ability
    return f"{name(player)}'s {rulebook.abilities[ability].name} knocks out {fallen}"
