"""The words that the screen and plain-text play add to the table language, and their reader."""

from collections.abc import Iterable

from msgspec import Struct

from companion.engine.commands import Help
from companion.engine.input.command import Input
from companion.engine.parsing.word_lookup import choose
from companion.engine.parsing.words import Words
from companion.engine.replay.entry import Usage
from companion.engine.replay.snapshot import Snapshot
from companion.errors import Refusal
from companion.language.command_words import AS_COMMAND, command_or_answers
from companion.language.reader import LONGEST_LINE
from companion.text import clip, fold, listed


class ScreenWord(Struct, frozen=True):
    form: str
    help: str
    example: str = ""
    # The screen's shortcut.
    key: str = ""
    # The help in plain-text play, where that differs.
    plain: str = ""
    # For a word that needs the screen: what to do in plain-text play.
    instead: str = ""


WORDS = {
    word.form.split()[0]: word
    for word in (
        ScreenWord("setup", "Set up a match with a form", key="f5",
                   instead="type a line such as new well Ann Bob (help new explains it)"),
        ScreenWord("record", "Record the result of any game with a form",
                   instead="type a line such as result Farkle: Joe beat Sam"),
        ScreenWord("build", "Build a character with a form",
                   instead="type a character line (help character explains it)"),
        ScreenWord("history [N|TEXT]", "Browse, search and mend the log", "history dispel",
                   key="f2", plain="List the last entries, show one, or search"),
        ScreenWord("dice [details]", "Tell if the dice are fair, and who was lucky", key="f3"),
        ScreenWord("export [PATH]", "Write the log: Markdown, .html, .xlsx or .csv", key="f4"),
        ScreenWord("save [FORMAT] [PATH]", "Write a file: {formats}", "save html"),
        ScreenWord("recap", "Show the night in short, and copy it for a chat",
                   plain="Give the night in short, to paste into a chat"),
        ScreenWord("share [lan|play|off]",
                   "Start the players' page and show its address; also watch, next, copy and open",
                   "share play", key="f6",
                   instead="run companion serve SESSION in another terminal"),
        ScreenWord("seats [free NAME]", "Show whose phones are connected, or free a seat"),
        ScreenWord("admit [NAME]", "Let in those who wait at their phones, or one of them",
                   key="f9"),
        ScreenWord("turn-away [NAME]", "Turn away the last to arrive, or a guest by name",
                   key="f12"),
        ScreenWord("sheets", "Show every player's whole sheet"),
        ScreenWord("standings", "Show the night's standings, and who owes whom"),
        ScreenWord("chart", "Chart the figures over this match",
                   plain="Give the course of this match, in figures"),
        ScreenWord("odds [on|off]", "Show or hide odds and forecasts", "odds on", key="ctrl+o",
                   plain="Give the odds and a forecast; on adds odds to each question"),
        ScreenWord("forecast [GAME PLAYER...]", "Estimate who would win", "forecast duel Ann Bob"),
        ScreenWord("homebrew", "Make a spell, skill, class or race with a form",
                   instead="type a define line (help homebrew explains it)"),
        ScreenWord("balance [CLASS]", "Tell how strong a class, race, spell or skill is",
                   "balance ranger"),
        ScreenWord("quick [on|off]", "Quick keys: enter each die with no Enter", "quick on",
                   instead="each line ends with Enter"),
        ScreenWord("theme [dark|light|terminal]", "Change the colours", "theme light",
                   instead="the colours are the terminal's own"),
        ScreenWord("home", "Go back to the list of sessions",
                   instead="quit leaves, and companion list names the sessions"),
        ScreenWord("quit", "Leave; everything is already saved", key="ctrl+q"),
    )
}  # fmt: skip
# The commands that, alone, open the form of another word.
_FORMS = {"define": "homebrew", "result": "record"}
# The words whose argument may begin with a number.
_FREE_TEXT = ("history", "export", "admit", "turn-away")


def usages(formats: Iterable[str], *, plain: bool = False) -> dict[str, Usage]:
    """The help on each word that works on the screen or, with `plain`, in plain-text play."""
    found = {}
    for name, word in WORDS.items():
        text = word.help.format(formats=listed(formats, "or"))
        if not plain:
            shortcut = f" ({word.key.title()})" if word.key else ""
            found[name] = Usage(word.form, text + shortcut, word.example or name)
        elif not word.instead:
            found[name] = Usage(word.form, word.plain or text, word.example or name)
    return found


class ScreenCommand(Struct, frozen=True):
    """A use of one of `WORDS`. The front end carries it out, and the session never sees it."""

    word: str
    argument: str = ""

    def checked(self, *, plain: bool = False) -> "ScreenCommand":
        """The command with any `on` or `off` spelt out. Raises if it is not a valid use."""
        word, argument, known = self.word, self.argument, WORDS[self.word]
        if plain and known.instead:
            raise Refusal(f"{word} needs the screen (companion play): here, {known.instead}")
        if argument and "[" not in known.form:
            raise Refusal(f"“{clip(argument)}” is too much: {word} stands alone")
        if argument and "[on|off]" in known.form:
            return ScreenCommand(word, choose(argument, "a setting", ["on", "off"]))
        if argument and "[details]" in known.form:
            return ScreenCommand(word, choose(argument, "a kind of report", ["details"]))
        if argument and argument.split()[0].isdecimal() and word not in _FREE_TEXT:
            raise Refusal(f"“{clip(argument)}” does not fit: {known.form}")
        return self


def read(line: str, snapshot: Snapshot, *, plain: bool = False) -> ScreenCommand | None:
    """The screen command on `line`, or None if the line is for the session.

    The rule is that of every command word (see `command_words`), so `quick 3` is Quick-draw and
    a player called Dice can be picked. A command that is returned may still fail `checked`.
    """
    first, *rest = line.split(maxsplit=1) or [""]
    word = fold(first).removeprefix(AS_COMMAND)
    if word in _FORMS and not rest and not plain and not snapshot.roster.lookup(word):
        return ScreenCommand(_FORMS[word])
    if word not in WORDS or len(line) > LONGEST_LINE:
        return None
    command = ScreenCommand(word, Words("".join(rest)).remark())
    if "[" not in WORDS[word].form and command.argument.split()[2:]:
        return None  # It may be a sentence, such as "setup a duel for Ann and Bob".
    question = snapshot.match.question if snapshot.match and snapshot.running else None
    if question is None or first.startswith(AS_COMMAND):
        return command
    # Homebrew may have the word as its whole id, which must still pick it, with or without a die.
    has_die = any(letter.isdecimal() for letter in command.argument)
    if word in question.offers and (has_die or not command.argument):
        return None
    try:
        # Help stands in for the command: it too is valid whatever the state of the match.
        found = command_or_answers(line, lambda: Help(command.checked(plain=plain).word), snapshot)
    except Refusal:
        return command
    return None if isinstance(found, Input) else command
