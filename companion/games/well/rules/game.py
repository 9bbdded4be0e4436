"""The state of a Well match, and its turn: one throw of three dice."""

from collections import Counter
from collections.abc import Callable
from copy import copy
from typing import Self

from msgspec.structs import replace

from companion.engine.rules.game import Game, Illegal
from companion.engine.rules.hand import Hand, HeldDie
from companion.engine.rules.happenings import Swapped, TurnGiven, TurnSkipped
from companion.engine.rules.question import Faces, Question
from companion.games.well.rules import happenings as h
from companion.games.well.rules.options import WellOptions

DICE = 3
DIRECTIONS = {"left": 1, "right": -1}


def check_seats(players: int, die: int) -> None:
    if players < 2:
        raise Illegal("The Well takes at least 2 players")
    if players > die:
        more = ": a larger die seats more (die=8, die=10)" if players <= 10 else ""
        raise Illegal(f"A d{die} seats 2 to {die} players, not {players}{more}")


def faces_of(player: str, owners: tuple[str, ...]) -> Faces:
    return tuple(face for face, owner in enumerate(owners, 1) if owner == player)


class Well(Game[h.WellHappening]):
    def __init__(self, players: tuple[str, ...], options: WellOptions, *, poisoned: bool) -> None:
        super().__init__()
        check_seats(len(players), options.die)
        if options.first not in players:
            raise Illegal("first must name one of the players")
        self.options, self.poisoned = options, poisoned
        self.seats = self.next_seats = players
        self.chips = dict.fromkeys(players, options.chips)
        # Everyone who has had a seat, in seat order.
        self.net = dict.fromkeys(players, 0)
        # Who took the pot of each finished game.
        self.takers: tuple[tuple[str, ...], ...] = ()
        self.pot = self.throws = 0
        # What the last throw of this game cost.
        self.payments: tuple[h.Payment, ...] = ()
        self.number = 1
        self.thrower = options.first
        # The face that the thrower is being asked to pass on, or 0.
        self.poison = 0
        # Which of the throw's own faces that is, and how many it has.
        self.poisons = (0, 0)
        # The owner of each face from 1 up: now, and as last played or chosen.
        self.owners: tuple[str, ...] = ()
        self.held_faces: tuple[str, ...] = ()
        self.deal()

    def copy(self) -> Self:
        """Shares what is never changed in place, since replay copies the game for every turn."""
        twin = copy(self)
        twin.happenings, twin.poison = [], 0
        twin.chips, twin.net = dict(self.chips), dict(self.net)
        return twin

    def receipt(self) -> str:
        figures = f"chips {' '.join(map(str, self.chips.values()))} pot {self.pot}"
        return f"{figures} won {','.join(self.winners)}" if self.over else figures

    def figures(self) -> dict[str, int]:
        return self.chips

    def side_in_turn(self) -> str:
        return self.thrower

    def check_held(self, die: HeldDie, earlier: Hand) -> None:
        sides, player = self.options.die, die.player
        if die.die != sides:
            raise Illegal(f"This match has no d{die.die}: it is played with the d{sides}")
        if player not in ("", self.thrower):
            raise Illegal("It is {1}'s throw, not {0}'s", player, self.thrower)

    def sides_in_play(self) -> tuple[str, ...]:
        return (*self.seats, *self.next_seats)

    def sides_for_rematch(self) -> tuple[str, ...]:
        return self.next_seats

    @property
    def won(self) -> Counter[str]:
        """How many games each player has won or shared."""
        return Counter(player for takers in self.takers for player in takers)

    @property
    def settled(self) -> dict[str, int]:
        """Nets over the finished games: the pot of an unfinished one is nobody's yet."""
        return self.net if self.over else self.opening_net

    @property
    def pointless(self) -> bool:
        """Two-player Poisoned Well: every die costs the other player, whatever it shows."""
        return self.poisoned and len(self.seats) == 2

    def neighbour(self, direction: str) -> str:
        seat = self.seats.index(self.thrower) + DIRECTIONS[direction]
        return self.seats[seat % len(self.seats)]

    async def play_turn(self) -> None:
        if not self.turn:
            self.happenings.append(self._began(bought_in=(), reseated=True))
        self.turn += 1
        thrower = self.thrower
        faces: Faces = await Question("throw", thrower, (self.options.die,) * DICE)
        self.throws += 1
        self.held_faces = self.owners
        throw = h.Thrown(thrower, faces, self.owners)
        self.happenings.append(throw)
        self.payments = ()
        passed_on: tuple[h.Poisoned, ...] = ()
        owed: dict[str, int] = {}
        for face in faces:
            payer = self.owners[face - 1]
            if self.poisoned and payer == thrower:
                own = sum(self.owners[other - 1] == thrower for other in faces)
                self.poisons = (len(passed_on) + 1, own)
                passed_on += (await self._pass_on(face),)
                payer = passed_on[-1].payer
            if payer:
                owed[payer] = owed.get(payer, 0) + 1
        payments = self.payments = self._collect(owed)
        self.happenings.append(h.Collected(throw, passed_on, payments, self.pot, self.chips.copy()))
        if not self.settle():
            self.thrower = self.neighbour("left")

    async def _pass_on(self, face: int) -> h.Poisoned:
        self.poison, direction = face, ""
        if not self.pointless:
            direction = await Question("neighbour", self.thrower, (), tuple(DIRECTIONS))
        self.poison = 0
        passed = h.Poisoned(self.thrower, face, self.neighbour(direction or "left"), direction)
        self.happenings.append(passed)
        return passed

    def _collect(self, owed: dict[str, int]) -> tuple[h.Payment, ...]:
        payments = []
        for payer, chips in owed.items():
            paid = min(chips, self.chips[payer])
            self.chips[payer] -= paid
            self.net[payer] -= paid
            self.pot += paid
            payments.append(h.Payment(payer, chips, paid, self.chips[payer]))
        return tuple(payments)

    def settle(self) -> bool:
        """If anyone is out of chips, give out the pot and move on. Returns whether anyone was."""
        if all(self.chips.values()):
            return False
        seat = self.seats.index(self.thrower)
        out = tuple(p for p in self.seats[seat:] + self.seats[:seat] if not self.chips[p])
        takers = out if self.options.tie == "split" else out[:1]
        share, odd = divmod(self.pot, len(takers))
        shares = dict.fromkeys(takers, share) | {out[0]: share + odd}
        for player, chips in shares.items():
            self.chips[player] += chips
            self.net[player] += chips
        self.takers += (takers,)
        self.happenings.append(h.GameWon(self.number, self.throws, out, shares, self.net.copy()))
        self.pot, self.poison, self.payments = 0, 0, ()
        if self.number == self.options.games:
            self.finish(self._leaders())
        else:
            self.number, self.throws, self.thrower = self.number + 1, 0, out[0]
            if self.options.stacks == "reset":
                self.chips = dict.fromkeys(self.seats, self.options.chips)
            self.happenings.append(self.deal())
        return True

    def deal(self) -> h.GameBegan:
        """Seat whoever is to play this game, and give out faces and stakes."""
        while self.thrower not in self.next_seats and set(self.seats) & set(self.next_seats):
            self.thrower = self.neighbour("left")
        reseated, self.seats = self.seats != self.next_seats, self.next_seats
        if self.thrower not in self.seats:
            self.thrower = self.seats[0]
        bought_in = tuple(player for player in self.seats if not self.chips.get(player))
        self.chips = {p: self.chips.get(p) or self.options.chips for p in self.seats}
        self.net = self._in_seat_order(self.net | {p: 0 for p in self.seats if p not in self.net})
        self.opening_net = self.net.copy()
        if reseated or not self.owners:
            self.owners = self._dealt_faces()
        return self._began(bought_in=bought_in, reseated=reseated)

    def _dealt_faces(self) -> tuple[str, ...]:
        each, spare = divmod(self.options.die, len(self.seats))
        held = self.held_faces or self.owners
        shares = {held.count(owner) for owner in held if owner}
        if self.options.numbers == "deal" or shares != {each}:
            return tuple(player for player in self.seats for _ in range(each)) + ("",) * spare
        newcomers = iter(player for player in self.seats if player not in held for _ in range(each))
        return tuple(owner if owner in self.seats else next(newcomers, "") for owner in held)

    def _in_seat_order(self, net: dict[str, int]) -> dict[str, int]:
        """Those who have left keep their places in the circle."""
        seated = iter(self.seats)
        order = [next(seated) if player in self.seats else player for player in net]
        return {player: net[player] for player in order}

    def _began(self, *, bought_in: tuple[str, ...], reseated: bool) -> h.GameBegan:
        return h.GameBegan(
            number=self.number,
            first=self.thrower,
            seats=self.seats,
            owners=self.owners,
            bought_in=bought_in,
            reseated=reseated,
        )

    def adjust(self, who: str, change: Callable[[int], int]) -> bool:
        self.check_seated(who)
        before = self.chips[who]
        self.chips[who] = max(0, change(before))
        self.happenings.append(h.ChipsAdjusted(who, before, self.chips[who]))
        return self.settle()

    def check_seated(self, player: str) -> None:
        if player not in self.seats:
            raise Illegal("{} has no seat in this game", player)

    def leave(self, player: str) -> bool:
        if player not in self.next_seats:
            self.check_seated(player)
            raise Illegal("{} is leaving already, and plays this game to its end", player)
        return self.reseat(player, tuple(p for p in self.next_seats if p != player))

    def reseat(self, player: str, seats: tuple[str, ...], after: str = "") -> bool:
        # Between two games, the next game is the one about to begin.
        between = self.number > 1 and not self.throws
        if not between and self.number == self.options.games:
            raise Illegal(
                "Seats change between games, and this is the last. "
                f"Play it out or, for another, enter: fix games={self.number + 1}"
            )
        check_seats(len(seats), self.options.die)
        self.next_seats, game = seats, self.number if between else self.number + 1
        self.happenings.append(
            h.Reseated(player=player, joins=player in seats, game=game, after=after)
        )
        if between:
            self.happenings.append(replace(self.deal(), redealt=True))
            self.turn -= 1  # The same turn is asked again, perhaps of another thrower.
        return between

    def give_turn(self, who: str) -> bool:
        self.check_seated(who)
        self.thrower = who
        self.happenings.append(TurnGiven(who))
        return True

    def skip(self) -> bool:
        self.happenings.append(TurnSkipped(self.thrower))
        self.thrower = self.neighbour("left")
        return True

    def swap(self, who: str, other: str) -> bool:
        self.check_seated(who)
        self.check_seated(other)
        if who == other:
            raise Illegal("{} is named twice: swap takes two players", who)
        traded = {who: other, other: who}
        # Only those who are seated now and stay on can trade places in the next game's circle.
        circle = [traded.get(player, player) for player in self.seats]
        staying = iter(player for player in circle if player in self.next_seats)
        self.next_seats = tuple(next(staying) if p in circle else p for p in self.next_seats)
        self.seats = tuple(traded.get(player, player) for player in self.seats)
        self.chips = {player: self.chips[player] for player in self.seats}
        self.net, self.opening_net = map(self._in_seat_order, (self.net, self.opening_net))
        self.happenings.append(Swapped(who, other))
        return True

    def stop(self) -> bool:
        for player in self.seats:
            self.chips[player] += self.opening_net[player] - self.net[player]
        if self.pot:
            self.happenings.append(h.Refunded(self.pot))
        self.net, self.pot, self.poison = self.opening_net.copy(), 0, 0
        self.finish(self._leaders() if self.number > 1 else (), stopped=True)
        return True

    def _leaders(self) -> tuple[str, ...]:
        by_games = self.options.match == "games"
        scores = {player: self.won.get(player, 0) for player in self.net} if by_games else self.net
        best = max(scores.values())
        return tuple(player for player, score in scores.items() if score == best)
