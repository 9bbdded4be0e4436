"""The command words. The help, the palette and the rules for names all read this list."""

from typing import NamedTuple


class Usage(NamedTuple):
    form: str
    help: str
    example: str


COMMANDS = {
    usage.form.split()[0]: usage
    for usage in (
        Usage(
            "new GAME PLAYER... [OPTION=VALUE...]",
            "Start a match; an unfinished one is abandoned",
            "new well Ann Bob Cat chips=12",
        ),
        Usage("rematch [OPTION=VALUE...]", "Start a match like the last one", "rematch hp=250"),
        Usage(
            "character NAME RACE [CLASS] atk=N [spells=A,B]",
            "Define a character for later matches",
            "character Ann elf ranger atk=3 spells=flameburst,dispel",
        ),
        Usage("note TEXT", "Add a remark to the log", "note Bob swears revenge"),
        Usage("end", "Stop the match where it stands", "end"),
        Usage("undo [N|turn]", "Take back the last step, N steps, or the turn", "undo turn"),
        Usage("redo [N]", "Bring back what was undone", "redo 2"),
        Usage("fix N LINE", "Replace entry N, and replay what followed", "fix 12 4 4 3"),
        Usage("drop N", "Remove entry N, and replay what followed", "drop 12"),
        Usage("insert N LINE", "Put a forgotten entry before entry N", "insert 12 flameburst 3"),
        Usage(
            "adjust NAME hp|chips +N|-N|=N [REASON]",
            "Overrule HP or chips; adjust NAME clear WHAT ends a wait or a condition",
            "adjust Bob hp +5 cocked die",
        ),
        Usage("concede NAME", "That player's side leaves a duel", "concede Bob"),
        Usage("join NAME", "Seat a player in the Well from its next game", "join Dan"),
        Usage("leave NAME", "Free a seat in the Well from its next game", "leave Cat"),
        Usage(
            "respec NAME RACE [CLASS] atk=N [spells=A,B]",
            "Change a character from the next turn of this match",
            "respec Ann orc thief atk=4",
        ),
        Usage("rename OLD NEW", "Change a name everywhere, the earlier log too", "rename Ann Anna"),
        Usage("help [WORD]", "Explain a command, race, class, spell or option", "help dispel"),
    )
}
