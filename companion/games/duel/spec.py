"""Dice, Pen, & Paper, as the rest of the program sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from companion.engine import names
from companion.engine.answers import Answer
from companion.engine.board import Board, Odds
from companion.engine.document import Block
from companion.engine.entry import CommandEntry
from companion.engine.game import Faces, Illegal
from companion.engine.log import Line, Names, quoted
from companion.engine.match import Match
from companion.engine.matching import NoCharacter, suggestion
from companion.engine.new_match import New
from companion.engine.roster import Roster
from companion.engine.snapshot import MatchInfo, Projector, Snapshot
from companion.engine.spec import GameSpec, Labels, Luck, Topic
from companion.games.duel import board, cards, help, odds, questions
from companion.games.duel.abilities import DuelAbilities
from companion.games.duel.carried_over import carried_over
from companion.games.duel.characters import Character, Respec
from companion.games.duel.define import Define
from companion.games.duel.entries import Clear, Concede, NewDuel
from companion.games.duel.lesson import lesson
from companion.games.duel.narration import Narrator
from companion.games.duel.party import Party, characters, rulebook_of
from companion.games.duel.results import DuelResults
from companion.games.duel.routines import Usual, habit
from companion.games.duel.rules import order
from companion.games.duel.rules.build import Build
from companion.games.duel.rules.game import Duel
from companion.games.duel.rules.options import OPTIONS, STARTING_HP, DuelOptions
from companion.games.duel.rules.rulebook import PUBLISHED
from companion.games.duel.simulation import DuelSimulation
from companion.games.duel.story import DuelStory
from companion.games.duel.wording import printed_names


class DuelSpec(GameSpec[Duel]):
    setup_type = NewDuel
    commands = (Character, Respec, Usual, Define, Concede, Clear)
    options = OPTIONS
    needs_characters = True
    unit = "HP"
    picks = questions.PICKS
    abilities = DuelAbilities()

    def __init__(self, id: str, title: str, help: str, side_size: int) -> None:
        self.id, self.title, self.help, self.side_size = id, title, help, side_size
        self.rules_versions = sorted(PUBLISHED)

    def options_for(self, players: Sequence[str], chosen: Mapping[str, Any]) -> DuelOptions:
        return DuelOptions(**{"hp": STARTING_HP[self.id], **chosen})

    def start(self, info: MatchInfo, projector: Projector) -> Duel:
        rulebook = projector.extra(Party).rulebook(info.setup.rules)
        return Duel(info.sides, info.setup.builds, info.setup.options, rulebook)

    def read_player(self, word: str, snapshot: Snapshot) -> str:
        roster = snapshot.roster
        if found := names.among(word, snapshot.extra(Party).builds, roster):
            return roster.name(found)
        known = names.labels(characters(snapshot), roster)
        example = f"character {quoted(names.checked(word))} elf ranger atk=3"
        hint = suggestion(word, known) or f": make one first, such as: {example}"
        raise NoCharacter(f"{word} has no character{hint}", word, known)

    def builds_for(self, players: Sequence[str], state: Snapshot | Projector) -> tuple[Build, ...]:
        builds = state.extra(Party).builds
        for player in players:
            if player not in builds:
                raise Illegal("{} has no character", player)
        return tuple(builds[player] for player in players)

    def join(self, projector: Projector, player: str, after: str) -> None:
        match = projector.running()
        (build,) = self.builds_for([player], projector)
        match.overrule_between_turns(lambda duel: order.join(duel, player, build, after))

    def carried_over(self, snapshot: Snapshot) -> list[CommandEntry]:
        return carried_over(snapshot)

    def labels(self, match: Match[Duel], roster: Roster) -> Labels:
        if match.question and match.question.picks:
            return questions.pick_labels(match.question, roster.name)
        labels, abilities = super().labels(match, roster), match.game.rulebook.abilities
        offered = {id: abilities[id] for id in labels.offers if id in abilities}
        return labels._replace(printed=printed_names(offered))

    def routine(self, state: Snapshot | Projector, player: str) -> tuple[str, ...]:
        return state.extra(Party).routines.get(player, ())

    def suggestion(self, latest_first: Iterable[Snapshot], now: Snapshot) -> Usual | None:
        return habit(latest_first, now)

    def late_offers(self, match: Match[Duel]) -> dict[str, str]:
        assert match.question
        return questions.attack_only(match.game, match.question)

    def why_not_offered(
        self, match: Match[Duel], phrase: list[str], name: Names, wanted: str
    ) -> str:
        assert match.question
        return questions.why_not_offered(match.game, match.question, phrase, name, wanted)

    def answer_name(self, match: Match[Duel]) -> str:
        assert match.question
        return questions.answer_name(match.game, match.question)

    def narrate(self, after: Snapshot, name: Names) -> Iterable[Line]:
        return Narrator(rulebook_of(after), name).lines(after.happenings)

    def board(self, match: Match[Duel], name: Names) -> Board:
        return board.board(match.game, match.question, name)

    def terms(self, setup: New) -> str:
        return f"{setup.options.hp} HP"

    def lesson(self) -> list[Block]:
        return lesson(teams=self.side_size > 1)

    def help_topics(self, snapshot: Snapshot) -> Iterable[Topic]:
        return help.topics(snapshot)

    def vocabulary(self, snapshot: Snapshot) -> dict[str, list[str]]:
        return help.vocabulary(snapshot)

    def character_cards(self, snapshot: Snapshot, setup: New | None) -> list[list[Block]]:
        rules = self.house_rules(setup) if setup else []
        return cards.character_cards(snapshot, self._options_of(setup), rules)

    def how_to_play(self, setup: New | None) -> list[Block]:
        return [cards.how_to_play(self._options_of(setup), teams=self.side_size > 1)]

    def _options_of(self, setup: New | None) -> DuelOptions:
        return setup.options if setup else self.options_for((), {})

    def results(self, info: MatchInfo) -> DuelResults:
        return DuelResults(info)

    def story(self, name: Names) -> DuelStory:
        return DuelStory(name)

    def odds(self, match: Match[Duel]) -> Odds:
        return odds.shown(match)

    def simulation(self, snapshot: Snapshot) -> DuelSimulation:
        return DuelSimulation(snapshot)

    def luck(self, answers: Sequence[Answer], after: Snapshot) -> Iterator[Luck]:
        # A Warrior's d20 is both the prize and the mark to beat, so neither end is lucky.
        told = [a for a in answers if (a.ability, a.dice) != ("warrior-strike", (20,))]
        return super().luck(told, after)

    def own_faces(self, answer: Answer) -> Faces:
        # Quick Draw is the one throw of two dice, and its second is the foe's.
        return answer.faces[:1] if len(answer.faces) == 2 else answer.faces


DUEL = DuelSpec(
    id="duel",
    title="Dice, Pen, & Paper",
    help="Each attacks the next, d10 × Atk against d8 × Def, until one is left.",
    side_size=1,
)
TEAMS = DuelSpec(
    id="teams",
    title="Dice, Pen, & Paper in teams",
    help="Pairs share HP; both attack and one defends, until one pair is left.",
    side_size=2,
)
