"""A session seen whole: its matches, standings, debts and highlights."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from companion.entries import New
from companion.projection.play import Frame
from companion.projection.state import figures
from companion.rules.duel.happenings import Landed, TurnEnded
from companion.rules.duel.options import DuelOptions
from companion.rules.match import Game, MatchEnded
from companion.rules.well.game import Well
from companion.rules.well.happenings import GameWon, Paid
from companion.story.document import Chart
from companion.story.wording import Names
from companion.text import count, listed


class Chapter(NamedTuple):
    """One match, with a frame for each entry from its `new`, which is entry `first`."""

    setup: New
    first: int
    frames: Sequence[Frame]
    game: Game

    @property
    def number(self) -> int:
        return self.frames[0].number

    @property
    def players(self) -> list[str]:
        ids = self.game.net if isinstance(self.game, Well) else figures(self.game)
        return [player for side in ids for player in side.split("+")]

    @property
    def net(self) -> dict[str, int]:
        """Nets over the finished games: the pot of an unfinished one is nobody's yet."""
        if not isinstance(self.game, Well):
            return {}
        return self.game.net if self.game.over else self.game.opening_net

    def happenings(self) -> Iterator[object]:
        return (happening for frame in self.frames for happening in frame.happenings)

    @property
    def stopped(self) -> bool:
        return any(isinstance(h, MatchEnded) and h.stopped for h in self.happenings())


def _chapter(frames: Sequence[Frame], first: int) -> Chapter:
    match, setup = frames[-1].resume(), frames[0].setup
    assert match and setup
    return Chapter(setup, first, frames, match.game)


def chapters(frames: Sequence[Frame]) -> list[Chapter]:
    found, first = [], 0
    for number, group in groupby(frames, lambda frame: frame.number):
        own = list(group)
        if number:
            found.append(_chapter(own, first))
        first += len(own)
    return found


def chapter_at(frames: Sequence[Frame], entry: int) -> Chapter | None:
    """The match that was the latest just after `entry`, up to that entry."""
    number, first = frames[entry].number, entry
    if not number:
        return None
    while frames[first - 1].number == number:
        first -= 1
    return _chapter(frames[first : entry + 1], first)


class Standing(NamedTuple):
    player: str
    played: int
    won: int
    net: int


def standings(matches: Sequence[Chapter]) -> list[Standing]:
    played: Counter[str] = Counter()
    won: Counter[str] = Counter()
    net: Counter[str] = Counter()
    for chapter in matches:
        played.update(chapter.players)
        won.update(player for side in chapter.game.winners for player in side.split("+"))
        net.update(chapter.net)
    rows = [Standing(player, played[player], won[player], net[player]) for player in played]
    return sorted(rows, key=lambda row: (-row.won, -row.net))


def debts(table: Sequence[Standing]) -> list[tuple[str, str, int]]:
    """Who pays whom how many chips to settle the night, biggest loser to biggest winner."""
    left, payments = {row.player: row.net for row in table}, []
    while left and min(left.values()) < 0 < max(left.values()):
        debtor, creditor = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        chips = min(-left[debtor], left[creditor])
        left[debtor] += chips
        left[creditor] -= chips
        payments.append((debtor, creditor, chips))
    return payments


def highlights(matches: Sequence[Chapter], name: Names) -> list[str]:
    told = [(chapter.number, h) for chapter in matches for h in chapter.happenings()]
    blows = [(number, h) for number, h in told if isinstance(h, Landed) and h.damage]
    games = [(number, h) for number, h in told if isinstance(h, GameWon)]
    duels = [c for c in matches if c.game.over and c.game.turn and not isinstance(c.game, Well)]
    found = []
    if blows:
        number, blow = max(blows, key=lambda pair: pair[1].damage)
        hit = f"{name(blow.attacker)} hit {name(blow.defender)} for {blow.damage}"
        found.append(f"Biggest blow: {hit}, in match {number}.")
    if duels:
        longest = max(duels, key=lambda chapter: chapter.game.turn)
        found.append(f"Longest fight: match {longest.number}, {count(longest.game.turn, 'turn')}.")
    if games:
        number, game = max(games, key=lambda pair: sum(pair[1].shares.values()))
        pot = f"{count(sum(game.shares.values()), 'chip')} to {listed(map(name, game.shares))}"
        found.append(f"Biggest pot: {pot}, in game {game.number} of match {number}.")
        number, game = max(games, key=lambda pair: pair[1].throws)
        throws = count(game.throws, "throw")
        found.append(f"Longest game: game {game.number} of match {number}, {throws}.")
    return found


def course(chapter: Chapter, name: Names) -> Chart:
    """HP after each turn, or stacks after each throw."""
    options = chapter.setup.options
    if isinstance(options, DuelOptions):
        points = [dict.fromkeys(figures(chapter.game), options.hp)]
        points += [h.hp for h in chapter.happenings() if isinstance(h, TurnEnded)]
        points = [{side: max(0, hp) for side, hp in point.items()} for point in points]
        now = figures(chapter.game)
        return Chart("HP", "Turn", _series(points + [now] * (now != points[-1]), name))
    points = [{side[0]: options.chips for side in chapter.frames[0].sides}]
    points += [h.stacks for h in chapter.happenings() if isinstance(h, Paid)]
    return Chart("Chips in hand", "Throw", _series(points, name))


def nets(chapter: Chapter, name: Names) -> Chart:
    points = [{}, *(h.net for h in chapter.happenings() if isinstance(h, GameWon))]
    return Chart("Net chips", "Game", _series(points, name))


def _series(points: Sequence[dict[str, int]], name: Names) -> dict[str, list[int]]:
    ids = dict.fromkeys(id for point in points for id in point)
    return {name(id): [point.get(id, 0) for point in points] for id in ids}
