"""Gives input to a match's questions, running the rules as it goes to learn each next one."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NoReturn

from msgspec.structs import replace

from companion.engine.display.log import dice_name
from companion.engine.entries.answers import Answers
from companion.engine.input.calls import Call, LateCall, check_not_ambiguous, find_call
from companion.engine.input.doubts import Doubts
from companion.engine.input.item_queue import ItemQueue
from companion.engine.input.items import Dash, Item, LabelledDie, Number, Speaker, TypedWord
from companion.engine.input.question_wording import QuestionWording
from companion.engine.input.retyping import retyped
from companion.engine.parsing import names
from companion.engine.parsing.faces import face_of, faces_from
from companion.engine.parsing.word_lookup import Labels, shortens
from companion.engine.replay.features import Timing
from companion.engine.replay.snapshot import Projector
from companion.engine.rules.hand import HeldDie, places_waiting
from companion.engine.rules.match import Match
from companion.engine.rules.question import UNROLLED, Faces, Question, Reply
from companion.engine.rules.recorder import MoveRecorder, remaining
from companion.engine.rules.sides import members_of
from companion.errors import Refusal
from companion.text import clip, count, fold, listed

# In an exact line, the word before faces that come out of the hand.
HELD = "held"
# In an exact line, the word before dice that are held for one purpose.
HOLD = "hold"
# What a number is taken to have been rolled on, when it is dropped before any question says.
_LARGEST_DIE = 20


class Interpreter:
    """Reads one line's items by playing them, since each word's meaning depends on its question."""

    def __init__(
        self, items: Sequence[Item], projector: Projector, commands: Sequence[str], *, exact: bool
    ) -> None:
        """`commands` and `exact` are as in `Input`."""
        self.match = projector.running()
        self.recorder = MoveRecorder(self.match)
        self.projector, self.spec, self.roster = projector, projector.spec, projector.roster
        self.items = ItemQueue(items, self.roster, projector.remarks)
        self.line, self.commands, self.exact = items, commands, exact
        self.wording = QuestionWording(self.spec, self.match, self.roster)
        # The speaker, and how many moves had been made when they were named.
        self.speaker, self.spoke_at = "", -1
        # The abilities passed over with a dash, until the number after it is used.
        self.passed: list[str] = []
        # Abilities that could have followed the last die, for a refusal to suggest.
        self.also: list[str] = []
        # Whether a bare die is waiting to close the phase, behind abilities named after it.
        self.closing = False
        # Whether the line has given anything but speakers and dashes before the item in hand.
        self.said_more = False
        self.doubts = Doubts(items, self.recorder, self.wording)

    def run(self) -> Answers:
        try:
            while self.items:
                self._next()
        except Refusal:
            self.doubts.refuse(rest_fits=False)
            raise
        self.doubts.refuse(rest_fits=True)
        if not self.recorder.moves:
            raise Refusal("There is no answer to enter")
        self.projector.turn = self.recorder.turn
        return Answers(answers=tuple(self.recorder.moves))

    @property
    def question(self) -> Question:
        if self.match.question is None:
            raise Refusal(f"The match ends before “{clip(self.items.text())}”: leave the rest off")
        return self.match.question

    def _next(self) -> None:
        """Deal with the next item, and with any that go with it."""
        question, item = self.question, self.items.head
        if isinstance(item, Speaker | LabelledDie):
            self._handful()
        elif isinstance(item, Dash):
            self._dash(question)
        elif isinstance(item, Number) and (question.dice or self._remaining()):
            self._number(question)
        else:
            self._word()
        self.said_more |= bool(self.recorder.moves) and not isinstance(item, Dash)

    def _play_hand(self) -> None:
        if self.match.hand and not self.exact and not self.closing:
            self.recorder.play(self._remaining, self._late_offer_for_hand)

    def _remaining(self) -> list[str]:
        """The abilities of the asked player's routine that a bare number would still go to."""
        question = self.match.question
        if question is None or not question.offers or self.exact:
            return []
        return remaining(self.match, self.projector.routine(question.player), self.passed)

    # Words

    def _word(self) -> None:
        """Deal with a word: an offer, a speaker, a labelled die or an ability out of its place."""
        if self.exact and self.speaker and self.items.head == TypedWord(HOLD):
            self._hold_exactly()
            return
        if not self._is_speakers_question() and (self._reread() or self._call()):
            return
        labels = self.wording.labels()
        found, length = self.items.find_offer(labels)
        if found is not None:
            self._check_speaker()
            if not self.speaker:
                self.doubts.follow(self.items.left)
            if length == 1 and not (self.recorder.moves or self.exact) and self.match.declined:
                check_not_ambiguous(self.items.text(), found, self.speaker, self.wording)
            if length == 1 and not any(
                shortens(self.items.text(), o) for o in labels.offers if o == found
            ):
                picked = (name for name, offer in labels.names.items() if offer == found)
                names.remark_shortened(self.items.text(), picked, self.projector.remarks)
            self.items.drop(length)
            if self.question.accepts(found):
                self.recorder.give(found)
            else:
                self.recorder.take("pass")
            self._play_hand()
        elif self.exact and self.items.head == TypedWord(HELD):
            self.items.drop()
            self.recorder.give(self._faces(self.items.digits(*self._dice())), "hand")
        elif not self._reread() and not self._call():
            self._refuse()

    def _hold_exactly(self) -> None:
        """`hold ABILITY FACES` makes an ability wait. `hold d8 4` is for the coming blow alone."""
        self.items.drop()
        self.items.reread((), need_colon=True)
        if isinstance(die := self.items.head, LabelledDie):
            phases = self.match.game.phases
            self.items.drop()
            self._hold(replace(die, stage=phases.attack() if phases else None))
        elif not self.items or not self._call(exact=True):
            raise Refusal(f"{HOLD} takes an ability with its dice, or a labelled die")

    def _call(self, *, exact: bool = False) -> bool:
        """Deal with an ability that is named out of its place. Returns whether the word is one."""
        call = find_call(self.items, self.speaker, self.wording)
        if call is None:
            return False
        self.items.drop(call.length)
        if call.timing is Timing.LATE and not exact:
            assert self.spec.abilities
            ability = self.spec.abilities.name(self.match.game, call.ability)
            cause = f"{self.roster.name(call.player)}'s {ability} is late: begin a line with it"
            raise (
                Refusal(cause)
                if self.recorder.moves or self.exact
                else LateCall(cause, call, self.items.rest())
            )
        self._wait(call)
        self.speaker = "" if exact else self.speaker
        self._play_hand()
        return True

    def _wait(self, call: Call) -> None:
        """Hold the dice that follow an early ability, for it alone."""
        abilities, game, name = self.spec.abilities, self.match.game, self.roster.name
        assert abilities
        whose = f"{name(call.player)}'s {abilities.name(game, call.ability)}"
        if places_waiting(self.match.hand, call.player, call.ability):
            raise Refusal(f"{whose} is already waiting with its dice")
        dice = abilities.dice_to_wait(game, call.player, call.ability, name)
        typed: list[str] = []
        while len(typed) < len(dice):
            self.items.reread((), need_colon=True)
            head = self.items.head
            if isinstance(head, LabelledDie) and head.die == dice[0]:
                typed.append(head.digits)
                self.items.drop()
            elif isinstance(head, Number):
                typed += self.items.digits(len(dice) - len(typed), dice[0])
            else:
                raise Refusal(f"{whose} comes later: give its {dice_name(dice)} on the same line")
        for face in faces_from(typed, dice[0], whose):
            self.recorder.hold(
                HeldDie(die=dice[0], face=face, player=call.player, ability=call.ability)
            )

    def _reread(self) -> bool:
        """Turn the next word into the dice, dash or speaker that it is. False if it is none."""
        word = self.items.text()
        takes_names = any(self.wording.labels().names)
        # A command, or an ability out of its place, is not to be taken for somebody's name.
        is_command = not self.recorder.moves and fold(word) in self.commands
        is_other = not self.roster.lookup(word) and (
            is_command or self.wording.why_not_offered(self.items.phrase())
        )
        players = [p for side in self.match.game.sides_in_play() for p in members_of(side)]
        need_colon = bool(takes_names or is_other)
        return self.items.reread(players, need_colon=need_colon)

    def _dash(self, question: Question) -> None:
        self._check_speaker()
        if not self.speaker:
            self.doubts.follow(self.items.left)
        self.items.drop()
        if question.optional:
            self.recorder.give(UNROLLED)
            self._play_hand()
            return
        abilities = self._remaining()
        if not abilities:
            raise Refusal(f"There is nothing for - to pass over: {self.wording.wanted()}")
        self.passed.append(abilities[0])
        self.items.reread((), need_colon=True)
        if not isinstance(self.items.head, Number | Dash):
            raise Refusal("- passes over one ability of a routine: put the next die after it")

    # Labelled dice

    def _handful(self) -> None:
        """Hold the labelled dice that stand together, and then play the hand."""
        while True:
            item = self.items.head
            if isinstance(item, Speaker):
                self._new_speaker(item.player)
            elif isinstance(item, LabelledDie):
                self.items.drop()
                self._hold(item)
            elif not isinstance(item, TypedWord) or self._picks_offer() or not self._reread():
                break
        self._play_hand()

    def _hold(self, item: LabelledDie) -> None:
        self.match.game.check_held(item.die, self.speaker)
        (face,) = faces_from([item.digits], item.die, "it")
        self.recorder.hold(HeldDie(die=item.die, face=face, player=self.speaker, stage=item.stage))
        self.speaker = "" if self.exact else self.speaker

    def _picks_offer(self) -> bool:
        try:
            return self.items.find_offer(self.wording.labels())[0] is not None
        except Refusal:  # It is short for several, which is said when its turn comes.
            return True

    def _new_speaker(self, player: str) -> None:
        self.items.drop()
        repeated = self.spoke_at == len(self.recorder.moves)
        self.speaker, self.spoke_at = player, len(self.recorder.moves)
        if repeated:
            raise Refusal(f"{self.roster.name(player)} follows another name with no die between")
        if not self.items or isinstance(self.items.head, Speaker):
            raise Refusal(f"Nothing follows {self.roster.name(player)}: {self.wording.wanted()}")

    def _is_speakers_question(self) -> bool:
        return not self.speaker or self.speaker in members_of(self.question.player)

    def _check_speaker(self) -> None:
        if not self._is_speakers_question():
            advice = self.match.game.advice_for(self.speaker)
            name = self.roster.name(self.speaker)
            raise Refusal(
                f"{name} is not being asked: {self.wording.wanted()}{advice.format(name)}"
            )

    # Bare numbers

    def _number(self, question: Question) -> None:
        """Give a bare number to the routine's next ability or, with none, to the question."""
        phases = self.match.game.phases
        if (
            not self._is_speakers_question()
            and phases
            and phases.rolls_along(question, self.speaker)
        ):
            self._hold_number(self.items.digits(1, question.dice[0]))
            return
        self._check_speaker()
        if not self.speaker and not self.exact:
            self.doubts.check_number(self.items.text(), self.items.left)
        while abilities := self._remaining():
            if self._drops_number(abilities):
                return
            self._check_fits_routine(abilities)
            self.recorder.give(abilities[0])
        self.passed = []
        if not self.question.dice or not self._is_speakers_question():
            self._check_speaker()
            self._refuse()
        wanted, sides = self._dice()
        typed = self.items.digits(wanted, sides)
        part_answered = wanted > 1 and not self.exact and self.match.places()
        if wanted > 1 and len(typed) == 1 and self._may_stand_alone(typed[0], sides):
            self._hold_number(typed)
        elif part_answered:
            held = count(len(part_answered), "die", "dice")
            raise Refusal(f"{self.wording.whose()} has {held} so far: enter the rest one to a line")
        else:
            self._give_after_late_offers(self._faces(typed))
            self._play_hand()

    def _check_fits_routine(self, abilities: Sequence[str]) -> None:
        """Refuse a number that is no face of the next ability's die, saying how to pass over it."""
        digits, dice = self.items.text(), self.match.first_dice(abilities[0])
        if len(dice) != 1 or face_of(digits, dice[0]) or self.spec.abilities is None:
            return
        player = self.roster.name(self.question.player)
        named = partial(self.spec.abilities.name, self.match.game)
        routine = f"{player}'s routine has {named(abilities[0])} next"
        cause = f"{clip(digits)} is not on a d{dice[0]}: {routine}"
        later = [*map(self.match.first_die, abilities[1:]), *self.question.dice[:1]]
        dashes = next((n for n, sides in enumerate(later, 1) if face_of(digits, sides)), 0)
        if not dashes:
            raise Refusal(cause)
        place = max(0, len(self.line) - self.items.left)
        line = retyped(self.line, self.roster, {place: [Dash()] * dashes})
        skipped = listed(map(named, abilities[:dashes]))
        raise Refusal(f"{cause}. To go without {skipped}, enter: {line}", suggestion=line)

    def _may_stand_alone(self, digits: str, sides: int) -> bool:
        """Whether a lone number may be held as one die of a question that takes several.

        It may if it is the whole line, or the speaker's share of an opposed roll.
        """
        alone = not self.items and not self.said_more and not self.closing
        shared = self.speaker and self.question.rollers[-1] != self.question.player
        return bool(alone or shared) and (len(digits) == 1 or face_of(digits, sides) is not None)

    def _hold_number(self, typed: list[str]) -> None:
        sides = self.question.dice[0]
        (face,) = faces_from(typed, sides, self.wording.whose())
        self.recorder.hold(HeldDie(die=sides, face=face, player=self.speaker))
        self._play_hand()

    def _drops_number(self, abilities: Sequence[str]) -> bool:
        """Use a routine's next ability if it needs no die and ends the turn. True if it did.

        The number that follows is then held, to be dropped with the hand.
        """
        match = self.match
        if match.first_die(abilities[0]) or not self._ends_turn(abilities[0]):
            return False
        sides = next(filter(None, (*map(match.first_die, abilities), *self.question.dice)), 0)
        sides = sides or _LARGEST_DIE
        (face,) = faces_from(self.items.digits(1, sides), sides, "the next roll")
        self.recorder.hold(HeldDie(die=sides, face=face, player=self.speaker))
        self.recorder.give(abilities[0])
        self.passed = []
        return True

    def _ends_turn(self, reply: Reply) -> bool:
        return self._ahead(reply).checkpoint.serial != self.match.checkpoint.serial

    def _ahead(self, reply: Reply) -> Match[Any]:
        """A copy of the match in which the question has had that reply."""
        ahead = Match(self.match.checkpoint)
        ahead.reply(reply)
        return ahead

    def _dice(self) -> tuple[int, int]:
        """How many dice the question takes, and their size."""
        if not self.question.dice:
            self._refuse()
        return len(self.question.dice), self.question.dice[0]

    def _faces(self, typed: list[str]) -> Faces:
        (wanted, sides), whose = self._dice(), self.wording.whose()
        digits = typed[0] if len(typed) == 1 else ""
        if wanted > 1 and len(digits) > 1 and digits.isdecimal() and not face_of(digits, sides):
            raise Refusal(f"{clip(digits)} is {len(digits)} dice: {whose} takes {wanted}")
        faces = faces_from(typed, sides, whose)
        if len(faces) < wanted:
            given = count(len(faces), "die", "dice")
            raise Refusal(f"That is {given}: {whose} takes {wanted}, on one line or one to a line")
        return faces

    # Abilities that are named just after the die that closes their phase

    def _give_after_late_offers(self, faces: Faces) -> None:
        """Answer with `faces`, but first use the abilities that are named just after them."""
        serial, die = self.match.checkpoint.serial, self.question.dice[0]
        before = None
        while ability := self._late_offer(faces):
            before = before or self.recorder.bookmark()
            self.items.drop(self.items.find_offer(self.wording.labels().only([ability]))[1])
            self.recorder.give(ability)
            self._finish_late_offer(ability)
            if self.match.checkpoint.serial != serial:
                # The ability ended the turn, so the die has nothing to strike.
                self.recorder.hold_earlier(
                    before, HeldDie(die=die, face=faces[0], player=self.speaker)
                )
                return
        if not self.exact:
            self.doubts.note_closing(self.projector.routine(self.question.player))
        self.recorder.give(faces)

    def _finish_late_offer(self, ability: str) -> None:
        """Answer all of that ability's questions, from the hand or from the line."""
        while (question := self.match.question) and question.ability == ability:
            if self.recorder.take():
                continue
            if not self.items:
                wanted = self.wording.wanted()
                raise Refusal(f"{wanted}: add that on this line, or name it before the die")
            self.closing = True
            self._next()
            self.closing = False

    def _late_offer_for_hand(self) -> str | None:
        """Like `_late_offer`, for the question's die if that is in the hand."""
        places = self.match.places()
        if not self.question.offers or not places:
            return None
        return self._late_offer((self.match.hand[places[0]].face,))

    def _late_offer(self, faces: Faces) -> str | None:
        """The ability that the next word names, if it is to come before the die with `faces`."""
        if self.exact or not isinstance(self.items.head, TypedWord):
            return None
        late = self.spec.abilities.after_the_die(self.match) if self.spec.abilities else {}
        if not late:
            return None
        ahead = QuestionWording(self.spec, self._ahead(faces), self.roster).labels()
        early = Labels({id: id for id in late.values()}, {}, late)
        early = early.only([id for id in early.offers if id not in ahead.offers])
        offered = early.only(self.question.offers)
        either = Labels(
            ahead.offers | offered.offers, ahead.names, {**ahead.printed, **offered.printed}
        )
        found, _ = self.items.find_offer(either)
        is_name = self.roster.lookup(self.items.text())
        if found is None and not is_name and self.items.find_offer(early)[0]:
            self._refuse()
        self.also = list(offered.offers)
        return found if found in offered.offers else None

    def _refuse(self) -> NoReturn:
        commands = () if self.recorder.moves else self.commands
        self.wording.refuse(self.items.phrase() or [self.items.text()], self.also, commands)
