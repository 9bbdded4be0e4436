"""Reads the commands that are not entries: undo, redo, the corrections and help."""

from functools import partial

from msgspec import Struct

from companion.engine.commands import CorrectionAction, Help, Redo, Resume, Undo
from companion.engine.dialect import NamedCorrection
from companion.engine.input.command import read_answers
from companion.engine.parsing import names
from companion.engine.parsing.word_lookup import UnexpectedWord, shortens
from companion.engine.parsing.words import Words, whole_number
from companion.engine.replay.entry import Syntax, Usage
from companion.engine.replay.snapshot import Snapshot
from companion.errors import Refusal
from companion.language.named_corrections import drop_by_name, drop_match, fix_by_name
from companion.text import clip, fold


class UnreadCorrection(Struct, frozen=True):
    """A correction whose line is still to be read, in the state before its entry."""

    action: CorrectionAction
    number: int
    line: str


_UNDO = Usage("undo [N|turn]", "Take back the last step, N steps, or the turn", "undo turn")
_REDO = Usage("redo [N]", "Bring back what was undone", "redo 2")
_CORRECTIONS: dict[CorrectionAction, Usage] = {
    "fix": Usage(
        "fix NAME CHANGE|OPTION=VALUE|N LINE",
        "Mend a roll or a pick (fix Cat 442, fix Bob d8 7 turn 3, fix defender Bob), a house rule "
        "(fix games=2), or entry N",
        "fix Bob d8 7",
    ),
    "drop": Usage(
        "drop NAME ABILITY|[match] N",
        "Take out an ability that was not used, entry N, or a whole match",
        "drop match 2",
    ),
    "insert": Usage("insert N LINE", "Put a forgotten entry before entry N", "insert 12 442"),
}
_RESUME = Usage(
    "resume [ANSWER...]",
    "Give the answer that a correction is missing",
    "resume left",
)
_HELP = Usage("help [WORD]", "Explain a command, race, class, spell or option", "help dispel")


def _steps(words: Words, usage: Usage, *also: str) -> int:
    word = words.take()
    words.finish(usage.form)
    if word is None:
        return 1
    if steps := whole_number(word.text):
        return steps
    raise UnexpectedWord(
        f"“{clip(word.text)}” is not a number of steps: {usage.form}", word.text, also
    )


def _undo(words: Words, _: Snapshot) -> Undo:
    word = words.peek()
    if word and word.text and shortens(word.text, "turn"):
        words.take()
        words.finish(_UNDO.form)
        return Undo(steps=None)
    return Undo(_steps(words, _UNDO, "turn"))


def _correction(
    action: CorrectionAction, words: Words, now: Snapshot
) -> UnreadCorrection | NamedCorrection:
    form, first = _CORRECTIONS[action].form, words.peek()
    if first and not names.NUMBER.fullmatch(fold(first.raw)):
        if action == "fix":
            return NamedCorrection(partial(fix_by_name, words, now))
        is_name = now.roster.lookup(first.text) and not "".join(words.phrase()[1:2]).isdecimal()
        if action == "drop" and first.text and shortens(first.text, "match") and not is_name:
            words.take()
            return NamedCorrection(partial(drop_match, words))
        if action == "drop" and now.info and words.count() > 1:
            return NamedCorrection(partial(drop_by_name, words, now))
    typed = words.need("the entry's number", form)
    number = whole_number(typed)
    if number is None:
        also = ["match"] if action == "drop" else []
        raise UnexpectedWord(f"“{clip(typed)}” is not an entry's number: {form}", typed, also)
    if action == "drop":
        words.finish(form)
    elif words.peek() is None:
        raise Refusal(f"The line to put there is missing: {form}")
    return UnreadCorrection(action, number, words.rest())


def _resume(words: Words, _: Snapshot) -> Resume:
    return Resume(read_answers(words) if words.peek() else None)


SYNTAXES: tuple[Syntax[Undo | Redo | Resume | UnreadCorrection | NamedCorrection | Help], ...] = (
    Syntax(_UNDO, _undo),
    Syntax(_REDO, lambda words, _: Redo(_steps(words, _REDO))),
    *(Syntax(usage, partial(_correction, action)) for action, usage in _CORRECTIONS.items()),
    Syntax(_RESUME, _resume),
    Syntax(_HELP, lambda words, _: Help(words.remark())),
)
