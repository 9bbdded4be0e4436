"""The words that the screen and plain-text play add to the table language."""

from companion.engine.parsing.words import Words
from companion.engine.replay.entry import Usage

WORDS = {
    usage.word: usage
    for usage in (
        Usage("setup", "Set up a match with a form (F5)", "setup"),
        Usage("build", "Build a character with a form", "build"),
        Usage("history [N|TEXT]", "Browse, search and mend the log (F2)", "history dispel"),
        Usage("dice", "Show the dice report (F3)", "dice"),
        Usage("export [PATH]", "Write the log: Markdown, .html, .csv or .jsonl (F4)", "export"),
        Usage(
            "save [FORMAT] [PATH]",
            "Write a file: md, html, recap, csv, sheets, setup, script or jsonl",
            "save html",
        ),
        Usage("recap", "Show the night in short, and copy it for a chat", "recap"),
        Usage(
            "share [lan|play|off]",
            "Start the players' page and show its address (F6); also watch, next, copy and open",
            "share play",
        ),
        Usage("seats [free NAME]", "Show whose phones are connected, or free a seat", "seats"),
        Usage("sheets", "Show every player's whole sheet", "sheets"),
        Usage("standings", "Show the night's standings, and who owes whom", "standings"),
        Usage("chart", "Chart HP or chips over this match", "chart"),
        Usage("odds [on|off]", "Show or hide odds and forecasts", "odds off"),
        Usage("forecast [GAME PLAYER...]", "Estimate who would win", "forecast duel Ann Bob"),
        Usage("quick [on|off]", "Quick keys: enter each die with no Enter", "quick on"),
        Usage("theme [dark|light|terminal]", "Change the colours", "theme light"),
        Usage("home", "Go back to the list of sessions", "home"),
        Usage("quit", "Leave; everything is already saved (Ctrl+Q)", "quit"),
    )
}


def split(line: str) -> tuple[str, str]:
    """A line's first word, and the rest up to any comment."""
    word, *rest = line.split(maxsplit=1) or [""]
    return word, Words("".join(rest)).remark()
