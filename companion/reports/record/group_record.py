"""Each person's totals over many nights, as a page and as JSON."""

from collections import Counter, defaultdict
from itertools import accumulate, combinations
from typing import Any

from msgspec import Struct, field

from companion.engine.display.debts import debts
from companion.engine.display.direction import isolate_name
from companion.engine.display.document import (
    Block,
    Bullets,
    Chart,
    Grid,
    Header,
    Heading,
    Paragraph,
    Right,
)
from companion.engine.display.log import percent
from companion.engine.parsing.dates import day_text
from companion.reports.record.counted import CountedMatch, CountedPayment, Participant
from companion.reports.record.season import Season
from companion.text import count, listed, name_key, signed

MOST_CHARTED, MOST_RIVALRIES = 6, 28


class PlayerRecord(Struct):
    name: str = ""
    matches: int = 0
    wins: int = 0
    net: int = 0
    # Their winnings of all seasons, plus what they have paid, less what they have been paid.
    balance: int = 0
    # Wins in a row, or losses in a row as a negative number.
    streak: int = 0
    # By each opponent's key: the matches against them, and those that were won.
    met: Counter[str] = field(default_factory=Counter)
    beat: Counter[str] = field(default_factory=Counter)
    build_matches: Counter[str] = field(default_factory=Counter)
    build_wins: Counter[str] = field(default_factory=Counter)

    def add(self, own: Participant, match: CountedMatch) -> None:
        self.net += own.net or 0
        if match.over:
            self._add_result(own, match.participants)

    def _add_result(self, own: Participant, everyone: list[Participant]) -> None:
        self.matches += 1
        self.wins += own.won
        if own.won:
            self.streak = max(self.streak, 0) + 1
        elif any(other.won for other in everyone):
            self.streak = min(self.streak, 0) - 1
        else:
            self.streak = 0
        for other in everyone:
            if other.side != own.side:
                self.met[other.key] += 1
                self.beat[other.key] += own.won and not other.won
        if own.build:
            self.build_matches[own.build] += 1
            self.build_wins[own.build] += own.won

    @property
    def share(self) -> float | None:
        """Of their matches, the share that they won. None if they have finished none."""
        return self.wins / self.matches if self.matches else None

    def best_build(self) -> str:
        """The build with most wins and, of those, fewest matches. Nothing if none has won."""
        winning = [build for build, wins in self.build_wins.items() if wins]
        return max(winning, key=lambda b: (self.build_wins[b], -self.build_matches[b]), default="")


class Rivalry(Struct, frozen=True):
    name: str
    against: str
    won: int
    lost: int
    met: int


class Debt(Struct, frozen=True):
    payer: str
    payee: str
    chips: int

    @property
    def text(self) -> str:
        payer, payee = isolate_name(self.payer), isolate_name(self.payee)
        return f"{payer} owes {payee} {count(self.chips, 'chip')}"


class GroupRecord:
    """Adds up counted matches, oldest first."""

    def __init__(
        self, season: Season, own_games: list[str], problems: list[str], conflicts: list[str]
    ) -> None:
        self.season, self.own_games = season, own_games
        # A message for each session that is damaged or cannot be read.
        self.problems = problems
        # A message for each set of copies that disagree on a match.
        self.conflicts = conflicts
        self.players: defaultdict[str, PlayerRecord] = defaultdict(PlayerRecord)
        self.matches: list[CountedMatch] = []
        self._sessions: set[str] = set()
        # Those who have played in the season, and whether anyone's balance has ever moved.
        self._in_season: set[str] = set()
        self.has_tab = False

    def add(self, session_id: str, match: CountedMatch) -> None:
        for one in match.participants if self.season.is_on_tab(match) else ():
            self._move_balance((one.key, one.name), one.net or 0)
        if self.season.counts(match):
            self.matches.append(match)
            self._sessions.add(session_id)
            for participant in match.participants:
                self.players[participant.key].add(participant, match)
                self._in_season.add(participant.key)

    def add_payment(self, payment: CountedPayment) -> None:
        if self.season.is_on_tab(payment):
            self._move_balance(payment.payer, payment.chips)
            self._move_balance(payment.payee, -payment.chips)

    def _move_balance(self, person: tuple[str, str], chips: int) -> None:
        key, name = person
        self.players[key].name = name
        self.players[key].balance += chips
        self.has_tab |= bool(chips) and self.season.shows(key) and not self.season.game

    @property
    def debts(self) -> list[Debt]:
        """The fewest payments that settle the tab. Whoever is not to be shown goes unnamed."""
        shows = self.season.shows
        owed = (
            debts({key: one.balance for key, one in self.players.items()}) if self.has_tab else []
        )
        return [
            Debt(self._shown_name(payer), self._shown_name(payee), chips)
            for payer, payee, chips in owed
            if shows(payer) or shows(payee)
        ]

    def _shown_name(self, key: str) -> str:
        return self.players[key].name if self.season.shows(key) else "someone not here"

    def _finished(self) -> int:
        return sum(match.over for match in self.matches)

    def ranking(self) -> dict[str, PlayerRecord]:
        """Those who are shown, by key: most wins first, then most chips, then fewest matches."""
        shown = (
            (key, player)
            for key, player in self.players.items()
            if self.season.shows(key) and (key in self._in_season or player.balance)
        )
        return dict(sorted(shown, key=lambda p: (-p[1].wins, -p[1].net, p[1].matches, p[0])))

    def as_json(self) -> dict[str, Any]:
        return {
            "players": {player.name: self._json_of(player) for player in self.ranking().values()},
            "debts": [{"from": d.payer, "to": d.payee, "chips": d.chips} for d in self.debts],
            "matches": self._finished(),
            "nights": len(self._sessions),
            "since": self.season.since and self.season.since.isoformat(),
            "until": self.season.until and self.season.until.isoformat(),
            "game": self.season.game,
            "problems": self.problems,
            "conflicts": self.conflicts,
        }

    def _json_of(self, player: PlayerRecord) -> dict[str, Any]:
        build = player.best_build()
        wins, matches = player.build_wins[build], player.build_matches[build]
        return {
            "matches": player.matches,
            "wins": player.wins,
            "share": player.share,
            "net": player.net,
            "balance": player.balance,
            "beat": {self.players[key].name: player.beat[key] for key in player.met},
            "streak": player.streak,
            "best_build": {"name": build, "matches": matches, "wins": wins} if build else None,
        }

    def page(self) -> list[Block]:
        """It is left to the caller to name the damaged sessions, whose paths may be private."""
        return [*self.table(), *self.tab(), *self.leaders()]

    def table(self) -> list[Block]:
        season = f" {self.season.text}".rstrip()
        blocks: list[Block] = [Heading(f"Standings{season}")]
        if self.matches:
            blocks += [Paragraph(self._span()), self._grid()]
        else:
            blocks.append(Paragraph(f"No match has been finished{season or ' yet'}."))
        if self.season.people is None:  # Other groups' nights are not named to this one.
            blocks += [Paragraph(f"{conflict}.") for conflict in self.conflicts]
        return blocks

    def tab(self) -> list[Block]:
        owed = [f"{debt.text}." for debt in self.debts]
        told = Bullets(owed) if owed else Paragraph("Nobody owes anything.")
        return [Heading("The tab", 3), told] if self.has_tab else []

    def leaders(self) -> list[Block]:
        """Who has won most in each game, if there is more than one."""
        by_game: defaultdict[str, list[CountedMatch]] = defaultdict(list)
        for match in self.matches:
            if match.over:
                by_game[name_key(match.title)].append(match)
        rows = []
        for matches in sorted(by_game.values(), key=len, reverse=True):
            everyone = (one for match in matches for one in match.participants)
            wins = Counter(one.key for one in everyone if one.won and self.season.shows(one.key))
            most = max(wins.values(), default=0)
            best = listed(self.players[key].name for key, won in wins.items() if won == most)
            rows.append((matches[-1].title, best or "–", f"{most} of {len(matches)}"))
        grid = Grid(("Game", "Leader", Right("Won")), rows)
        return [Heading("Who leads", 3), grid] if rows[1:] else []

    def details(self, *, chart: bool = True) -> list[Block]:
        return [*self._head_to_head(), *(self._over_time() if chart else [])]

    def _span(self) -> str:
        first, last = (day_text(self.matches[i].day) for i in (0, -1))
        when = f"on {first}" if first == last else f"from {first} to {last}"
        matches = count(self._finished(), "match", "matches")
        span = f"{matches} in {count(len(self._sessions), 'night')}, {when}."
        if unfinished := len(self.matches) - self._finished():
            others = count(unfinished, "unfinished match", "unfinished matches")
            span += f" Winnings include the finished games of {others}."
        return span

    def _has_chips(self) -> bool:
        return any(one.net for match in self.matches for one in match.participants)

    def _grid(self) -> Grid:
        players = [one for key, one in self.ranking().items() if key in self._in_season]
        columns: dict[Header, list[str]] = {
            "Player": [player.name for player in players],
            Right("Matches"): [f"{player.matches:,}" for player in players],
            Right("Won"): [f"{player.wins:,}" for player in players],
            Right("Share"): ["–" if one.share is None else percent(one.share) for one in players],
        }
        if self._has_chips():
            columns[Right("Winnings")] = [signed(player.net) for player in players]
        columns["Streak"] = [_streak_text(player.streak) for player in players]
        if any(builds := [_build_text(player) for player in players]):
            columns["Best build"] = builds
        return Grid(list(columns), list(zip(*columns.values(), strict=True)))

    def rivalries(self) -> list[Rivalry]:
        """Each pair of whom one has beaten the other, those who met most first."""
        pairs = combinations(self.ranking().items(), 2)
        found = [
            Rivalry(one.name, other.name, one.beat[b], other.beat[a], one.met[b])
            for (a, one), (b, other) in pairs
            if one.beat[b] or other.beat[a]
        ]
        return sorted(found, key=lambda rivalry: -rivalry.met)

    def _head_to_head(self) -> list[Block]:
        pairs = self.rivalries()
        if not pairs:
            return []
        rows = [
            (r.name, f"{r.won}–{r.lost}", r.against, str(r.met)) for r in pairs[:MOST_RIVALRIES]
        ]
        blocks: list[Block] = [Heading("Head to head")]
        blocks.append(Grid(("Player", Right("Won–lost"), "Against", Right("Matches")), rows))
        if len(pairs) > len(rows):
            blocks.append(Paragraph(f"The {len(rows)} pairs who met most, of {len(pairs):,}."))
        return blocks

    def _over_time(self) -> list[Block]:
        chart = self._chart()
        if len(self.matches) < 2 or not chart.series:
            return []
        return [Heading("Over time"), chart]

    def _chart(self) -> Chart:
        """The leading winners' running totals, match by match."""
        winners = [key for key, player in self.ranking().items() if player.wins]
        gains = {key: [0] * (len(self.matches) + 1) for key in winners[:MOST_CHARTED]}
        for step, match in enumerate(self.matches, 1):
            for participant in match.participants:
                if participant.key in gains:
                    gains[participant.key][step] = participant.won
        totals = {self.players[key].name: list(accumulate(row)) for key, row in gains.items()}
        return Chart("Wins", "Match", totals)


def _streak_text(streak: int) -> str:
    if not streak:
        return "–"
    return f"won {streak}" if streak > 0 else f"lost {-streak}"


def _build_text(player: PlayerRecord) -> str:
    build = player.best_build()
    return f"{build}, {player.build_wins[build]} of {player.build_matches[build]}" if build else ""
