"""Reads a duel's answers, in which a routine may stand for abilities, or one be out of place."""

from collections.abc import Sequence
from typing import Any, NoReturn

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.display.log import dice_name
from companion.engine.entries.answers import Answers
from companion.engine.input.interpreter import HOLD, Interpreter
from companion.engine.input.item_queue import retyped
from companion.engine.input.items import Dash, Item, LabelledDie, Number, TypedWord
from companion.engine.input.question_wording import QuestionWording
from companion.engine.parsing.faces import face_of, faces_from
from companion.engine.parsing.word_lookup import Labels
from companion.engine.replay.snapshot import Projector
from companion.engine.rules.hand import HeldDie, places_reserved
from companion.engine.rules.match import Match
from companion.engine.rules.question import Faces, Question, Reply
from companion.errors import Refusal
from companion.games.duel.input.calls import (
    Call,
    check_not_ambiguous,
    early_dice_for,
    find_call,
    is_late,
    why_not_offered,
)
from companion.games.duel.input.doubts import Doubts
from companion.games.duel.input.recorder import RewindingRecorder
from companion.games.duel.input.routines import called_for, remaining, usual_of
from companion.games.duel.prose.questions import attack_only
from companion.games.duel.rules.game import Duel
from companion.text import clip, listed

# What a number is taken to have been rolled on, when it is dropped before any question says.
_LARGEST_DIE = 20


class LateCall(Struct, frozen=True):
    """An ability whose moment has passed, and the items after its name."""

    call: Call
    rest: tuple[Item, ...]


class DuelInterpreter(Interpreter):
    match: Match[Duel]
    recorder: RewindingRecorder

    def __init__(
        self, items: Sequence[Item], projector: Projector, commands: Sequence[str], *, exact: bool
    ) -> None:
        super().__init__(items, projector, commands, exact=exact)
        self.recorder = RewindingRecorder(self.match)
        # The abilities passed over with a dash, until the number after it is used.
        self.passed: list[str] = []
        # Abilities that could have followed the last die, for a refusal to suggest.
        self.also: list[str] = []
        # Whether a bare die is yet to close the phase, behind abilities named after it.
        self.closing = False
        self.doubts = Doubts(items, self.recorder, self.wording)
        # The late ability at which reading has stopped, if it has.
        self._late: LateCall | None = None

    def run(self) -> Answers:
        try:
            while self.items:
                self._next()
            if self._late:
                raise Refusal(f"{self._whose(self._late.call)} is late: begin a line with it")
        except Refusal:
            self.doubts.refuse(rest_fits=False)
            raise
        self.doubts.refuse(rest_fits=True)
        return super().run()

    def late_call(self) -> LateCall | None:
        """In place of `run`: the late ability that the line begins with, if it does."""
        while self.items and not self.recorder.moves:
            self._next()
        return self._late

    def _remaining(self) -> list[str]:
        return [] if self.exact else remaining(self.match, self.projector, self.passed)

    def _takes_numbers(self) -> bool:
        return bool(self.question.dice or self._remaining())

    def _play_hand(self) -> None:
        """The hand follows the routine, and stops for an ability that is about to be named."""
        while self.match.hand and self.match.question and not (self.exact or self.closing):
            if self.recorder.use_reserved():
                continue
            named = self._late_offer_for_hand()
            ability = called_for(self.match, self._remaining())
            if ability and ability != named:
                self.recorder.give(ability, "routine")
            elif named or not self.recorder.step():
                return

    # Words

    def _word(self) -> None:
        if self.exact and self.speaker and self.items.head == TypedWord(HOLD):
            self._hold_exactly()
        else:
            super()._word()

    def _offer(self, offer: str, length: int) -> None:
        if not self.speaker:
            self.doubts.follow(self.items.left)
        if length == 1 and not (self.recorder.moves or self.exact) and self.match.declined:
            check_not_ambiguous(self.items.text(), offer, self.speaker, self.wording)
        super()._offer(offer, length)

    def _other_word(self) -> bool:
        return self._reread() or self._call()

    def _is_own_word(self) -> bool:
        return super()._is_own_word() or bool(why_not_offered(self.wording, self.items.phrase()))

    def _refuse(self, also: Sequence[str] = ()) -> NoReturn:
        if cause := why_not_offered(self.wording, self.items.phrase(), self.speaker):
            raise Refusal(cause)
        super()._refuse(self.also)

    # Abilities out of their place

    def _hold_exactly(self) -> None:
        """`hold ABILITY FACES` calls an ability early. `hold d8 4` is for the coming blow alone."""
        self.items.drop()
        self.items.reread((), need_colon=True)
        if isinstance(die := self.items.head, LabelledDie):
            self.items.drop()
            self._hold(replace(die, stage=self.match.game.now.attack))
        elif not self.items or not self._call(exact=True):
            raise Refusal(f"{HOLD} takes an ability with its dice, or a labelled die")

    def _call(self, *, exact: bool = False) -> bool:
        """Deal with an ability that is named out of its place. Returns whether the word is one."""
        call = find_call(self.items, self.speaker, self.wording)
        if call is None:
            return False
        self.items.drop(call.length)
        if not exact and is_late(self.match.game, call.player, call.ability):
            self._late = LateCall(call, self.items.rest())
            self.items.drop(self.items.left)
            return True
        self._call_early(call)
        self.speaker = "" if exact else self.speaker
        self._play_hand()
        return True

    def _whose(self, call: Call) -> str:
        return f"{self.roster.name(call.player)}'s {self._name(call.ability)}"

    def _name(self, ability: str) -> str:
        return self.match.game.rulebook.abilities[ability].name

    def _call_early(self, call: Call) -> None:
        """Hold the dice that follow an early ability, for it alone."""
        whose = self._whose(call)
        if places_reserved(self.match.hand, call.player, call.ability):
            raise Refusal(f"{whose} is already waiting with its dice")
        # A correction can leave dice waiting for an ability that is in use, and a script says so.
        dice = self.match.game.first_dice(call.ability) if self.exact else ()
        dice = dice or early_dice_for(self.match.game, call, self.roster.name(call.player))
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

    # Routines

    def _dash(self, question: Question) -> None:
        self._check_speaker()
        if not self.speaker:
            self.doubts.follow(self.items.left)
        if not (abilities := self._remaining()):
            super()._dash(question)
            return
        self.items.drop()
        self.passed.append(abilities[0])
        self.items.reread((), need_colon=True)
        if not isinstance(self.items.head, Number | Dash):
            raise Refusal("- passes over one ability of a routine: put the next die after it")

    def _number(self) -> None:
        """Give a bare number to the routine's next ability or, with none, to the question."""
        if not self._is_speakers_question() and self._rolls_along():
            self._hold_number(self.items.digits(1, self.question.dice[0]))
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
        super()._number()

    def _rolls_along(self) -> bool:
        """Whether the speaker, who is not being asked, rolls the same size of die meanwhile."""
        fighter = self.match.game.fighters.get(self.speaker)
        if self.question.key == "initiative":
            return fighter is not None and not fighter.side.out
        return self.speaker in self.question.rollers

    def _check_fits_routine(self, abilities: Sequence[str]) -> None:
        """Refuse a number that is no face of the next ability's die, saying how to pass over it."""
        digits, dice = self.items.text(), self.match.game.first_dice(abilities[0])
        if len(dice) != 1 or face_of(digits, dice[0]):
            return
        player = self.roster.name(self.question.player)
        routine = f"{player}'s routine has {self._name(abilities[0])} next"
        cause = f"{clip(digits)} is not on a d{dice[0]}: {routine}"
        later = [*map(self.match.game.first_die, abilities[1:]), *self.question.dice[:1]]
        dashes = next((n for n, sides in enumerate(later, 1) if face_of(digits, sides)), 0)
        if not dashes:
            raise Refusal(cause)
        place = max(0, len(self.line) - self.items.left)
        line = retyped(self.line, self.roster, {place: [Dash()] * dashes})
        skipped = listed(map(self._name, abilities[:dashes]))
        raise Refusal(f"{cause}. To go without {skipped}, enter: {line}", suggestion=line)

    def _drops_number(self, abilities: Sequence[str]) -> bool:
        """Use a routine's next ability if it needs no die and ends the turn. True if it did.

        The number that follows is then held, to be dropped with the hand.
        """
        duel = self.match.game
        if duel.first_die(abilities[0]) or not self._ends_turn(abilities[0]):
            return False
        sides = next(filter(None, (*map(duel.first_die, abilities), *self.question.dice)), 0)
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

    # Abilities that are named just after the die that closes their phase

    def _roll(self, faces: Faces) -> None:
        """Answer with `faces`, but first use the abilities that are named just after them."""
        serial, die = self.match.checkpoint.serial, self.question.dice[0]
        before = None
        while ability := self._late_offer(faces):
            before, self.said_more = before or self.recorder.bookmark(), True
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
            self.doubts.note_closing(usual_of(self.projector, self.question.player))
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
        late = attack_only(self.match.game, self.question)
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
