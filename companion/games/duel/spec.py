"""Dice, Pen, & Paper, as the rest of the program sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from companion.engine.display.board import Board, NextStep, Odds
from companion.engine.display.document import Block
from companion.engine.display.log import LogLine, Names
from companion.engine.display.results import Luck, Results
from companion.engine.display.story import Story
from companion.engine.parsing import names
from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.word_lookup import Labels, NoCharacter, suggestion
from companion.engine.replay.forms import Characters, Homebrew
from companion.engine.replay.snapshot import MatchInfo, Projector, SessionState, Snapshot
from companion.engine.replay.spec import GameSpec, Topic
from companion.engine.rules.game import Illegal
from companion.engine.rules.match import Match
from companion.engine.rules.moves import StoredAnswer
from companion.engine.rules.question import Faces
from companion.engine.rules.roster import Roster
from companion.engine.rules.setup import MatchSetup, value_text
from companion.engine.rules.sides import Teams
from companion.engine.rules.simulation import Simulation
from companion.games.duel.entries.characters import Character, Respec
from companion.games.duel.entries.define import Define
from companion.games.duel.entries.match import Clear, NewDuel
from companion.games.duel.entries.routines import Usual
from companion.games.duel.input.routines import remaining
from companion.games.duel.party import Party, characters
from companion.games.duel.prose import questions
from companion.games.duel.prose.wording import printed_names
from companion.games.duel.rules import order
from companion.games.duel.rules.build import BOSS_POINTS, Build
from companion.games.duel.rules.content.rulebook import PUBLISHED
from companion.games.duel.rules.game import Duel
from companion.games.duel.rules.options import OPTIONS, STARTING_HP, TARGET, DuelOptions
from companion.lazy import LazyModule
from companion.text import listed

if TYPE_CHECKING:
    from companion.games.duel import board, cast, odds, results, simulation
    from companion.games.duel.homebrew import workshop
    from companion.games.duel.input import dialect, interpreter
    from companion.games.duel.prose import cards, help, lesson, narration, story
else:
    board = LazyModule("companion.games.duel.board")
    odds = LazyModule("companion.games.duel.odds")
    cast = LazyModule("companion.games.duel.cast")
    workshop = LazyModule("companion.games.duel.homebrew.workshop")
    dialect = LazyModule("companion.games.duel.input.dialect")
    interpreter = LazyModule("companion.games.duel.input.interpreter")
    cards = LazyModule("companion.games.duel.prose.cards")
    help = LazyModule("companion.games.duel.prose.help")
    lesson = LazyModule("companion.games.duel.prose.lesson")
    narration = LazyModule("companion.games.duel.prose.narration")
    story = LazyModule("companion.games.duel.prose.story")
    results = LazyModule("companion.games.duel.results")
    simulation = LazyModule("companion.games.duel.simulation")


class DuelSpec(GameSpec[Duel]):
    setup_type = NewDuel
    commands = (Character, Respec, Usual, Define, Clear)
    unit = "HP"
    largest_team = 8
    picks = questions.PICKS

    def __init__(self, id: str, title: str, help: str, teams: Teams) -> None:
        self.id, self.title, self.help, self.teams = id, title, help, teams
        self.rules_versions = sorted(PUBLISHED)
        if teams == "never":
            self.aliases, self.options = ("ring",), OPTIONS
        else:
            # A team always picks its foe, so the option is taken and changes nothing.
            idle = replace(TARGET, meanings=(), common=False)
            self.options = tuple(idle if option is TARGET else option for option in OPTIONS)

    @cached_property
    def interpreter(self) -> type:
        return interpreter.DuelInterpreter

    @cached_property
    def dialect(self) -> object:
        return dialect.DuelDialect()

    @cached_property
    def homebrew(self) -> Homebrew:
        return workshop.DuelHomebrew()

    @cached_property
    def characters(self) -> Characters:
        return cast.DuelCharacters()

    def options_for(self, players: Sequence[str], chosen: Mapping[str, Any]) -> DuelOptions:
        return DuelOptions(**{"hp": STARTING_HP[self.id], **chosen})

    def start(self, info: MatchInfo, projector: Projector) -> Duel:
        rulebook = projector.extra(Party).rulebook(info.setup.rules)
        setup, teams = info.setup, self.teams == "always"
        return Duel(info.sides, setup.builds, setup.options, rulebook, teams=teams)

    def join(self, projector: Projector, player: str, after: str) -> None:
        match = projector.running()
        if match.game.teams:
            raise Illegal("A team match cannot be joined: use new")
        (build,) = self.builds_for([player], projector)
        has_begun = match.under_way if match.game.turn else match.answered > 0
        joiner = order.Joiner(player, build, after)
        match.overrule(lambda duel: order.join(duel, joiner, at_once=not has_begun))

    def read_player(self, word: str, snapshot: Snapshot, remarks: list[str]) -> str:
        roster = snapshot.roster
        if (id := roster.lookup(word)) and id in snapshot.extra(Party).builds:
            return roster.name(id)
        if found := names.among(word, characters(snapshot), roster, remarks):
            return roster.name(found)
        known = names.labels(characters(snapshot), roster)
        example = f"character {quoted(names.checked(word))} elf ranger atk=3"
        hint = suggestion(word, known) or f": make one first, such as: {example}"
        raise NoCharacter(f"{word} has no character{hint}", word, known)

    def builds_for(self, players: Sequence[str], state: SessionState) -> tuple[Build, ...]:
        builds = state.extra(Party).builds
        for player in players:
            if player not in builds:
                raise Illegal("{} has no character: say their race, class and attack first", player)
        return tuple(builds[player] for player in players)

    def merge_players(self, projector: Projector, kept: str, gone: str) -> None:
        projector.set_extra(projector.extra(Party).merged(kept, gone))

    def labels(self, match: Match[Duel], roster: Roster) -> Labels:
        if match.question and match.question.picks:
            return questions.pick_labels(match.question, roster.name)
        labels, abilities = super().labels(match, roster), match.game.rulebook.abilities
        offered = {id: abilities[id] for id in labels.offers if id in abilities}
        return replace(labels, printed=printed_names(offered))

    def answer_name(self, match: Match[Duel]) -> str:
        return questions.answer_name(match.game, match.asked)

    def offer_name(self, game: Duel, offer: str) -> str:
        ability = game.rulebook.abilities.get(offer)
        return ability.name if ability else offer

    def routine(self, match: Match[Duel], state: SessionState) -> list[NextStep]:
        duel, abilities = match.game, remaining(match, state)
        return [NextStep(self.offer_name(duel, id), duel.first_dice(id), id) for id in abilities]

    def narrate(self, after: Snapshot, name: Names) -> Iterable[LogLine]:
        duel: Duel = after.latest.checkpoint.start
        return narration.Narrator(duel.rulebook, duel.options, name).lines(after.happenings)

    def board(self, match: Match[Duel], name: Names) -> Board:
        return board.board(match.game, match.question, name)

    def terms(self, setup: MatchSetup) -> str:
        shared = " a team" if self.teams == "always" else ""
        return f"{value_text(setup.options.hp)} HP{shared}"

    def house_rules(self, setup: MatchSetup) -> list[str]:
        rules, sizes = [], [len(side) for side in setup.sides]
        if self.teams == "always" and set(sizes) != {2}:
            rules.append(f"teams of {listed(sizes if len(set(sizes)) > 1 else sizes[:1])}")
        bosses = (build for build in setup.builds if build.points >= BOSS_POINTS)
        rules += [f"a boss of {boss.points} points" for boss in bosses]
        if len(set(setup.options.starting_hp(len(sizes)))) > 1:
            rules.append("each side has its own HP")
        return rules + super().house_rules(setup)

    def lesson(self) -> list[Block]:
        return lesson.lesson(teams=self.teams == "always")

    def help_topics(self, snapshot: Snapshot) -> Iterable[Topic]:
        return help.topics(snapshot)

    def vocabulary(self, snapshot: Snapshot) -> dict[str, list[str]]:
        return help.vocabulary(snapshot)

    def how_to_play(self, setup: MatchSetup | None) -> list[Block]:
        return [cards.how_to_play(self._options_of(setup), teams=self.teams == "always")]

    def reference(self, snapshot: Snapshot) -> list[Block]:
        return cards.abilities(snapshot.latest.game)

    def _options_of(self, setup: MatchSetup | None) -> DuelOptions:
        return setup.options if setup else self.options_for((), {})

    def results(self, info: MatchInfo) -> Results:
        return results.DuelResults(info)

    def story(self, game: Duel, name: Names) -> Story:
        return story.DuelStory(game.rulebook, game.options, name)

    def odds(self, match: Match[Duel]) -> Odds:
        return odds.shown(match)

    def simulation(self, snapshot: Snapshot) -> Simulation:
        at_the_start = snapshot.running and not snapshot.turn_serial
        return simulation.DuelSimulation(simulation.DuelTerms.of(snapshot), live=at_the_start)

    def own_faces(self, answer: StoredAnswer) -> Faces:
        # Quick Draw's second die is the foe's.
        is_opposed = (answer.ability, answer.dice) == ("quick-draw", (4, 4))
        return answer.faces[:1] if is_opposed else answer.faces

    def luck(self, answers: Sequence[StoredAnswer], after: Snapshot) -> Iterator[Luck]:
        # A Warrior's d20 is both the prize and the mark to beat, so neither end is lucky.
        told = [a for a in answers if (a.ability, a.dice) != ("warrior-strike", (20,))]
        return super().luck(told, after)


DUEL = DuelSpec(
    id="duel",
    title="Dice, Pen, & Paper",
    help="Each attacks the next, d10 × Atk against d8 × Def, until one is left.",
    teams="never",
)
TEAMS = DuelSpec(
    id="teams",
    title="Dice, Pen, & Paper in teams",
    help="A team shares its HP; all attack and one defends, until one team is left.",
    teams="always",
)
