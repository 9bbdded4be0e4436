"""Sentences that stop a match, perhaps with a winner, or ask for another."""

import re
from collections.abc import Iterable

from companion.engine.entries.order import End
from companion.engine.phrasebook import Pattern, Sentence
from companion.engine.rules.sides import members_of


def _ending(sentence: Sentence) -> Iterable[str]:
    """Not for "she finishes the match", which a blow does by itself."""
    return [] if "another" in sentence.cues else ["end"]


def _ending_alone(sentence: Sentence) -> Iterable[str]:
    """By itself, "stop" may be only a cry."""
    is_meant = re.search(r"(?i)\b(end|let['’]?s|we|this one|t?here)\b", sentence.line)
    return _ending(sentence) if is_meant else []


def _scrapping(sentence: Sentence) -> Iterable[str]:
    """To "scrap this game" leaves it unfinished. To "delete" it might be to drop it whole."""
    return (
        ["end"] if re.search(r"(?i)\b(scrap|cancel|scratch) th(is|e) game", sentence.line) else []
    )


def _declaring(sentence: Sentence, names: str = "") -> Iterable[str]:
    """A match is stopped with a winner, by default the leader, when the other side concedes."""
    is_stopped = isinstance(sentence.now.entry, End)
    now = sentence.after("undo") if is_stopped else sentence.now
    if now is None or not now.running:
        return []
    if now.spec.scores_early_end:
        return [] if names or is_stopped else ["end"]
    figures = {side: figure for side, figure in now.latest.game.figures().items() if figure}
    named, best = set(map(sentence.player, names.split())), max(figures.values())
    losers = [
        members_of(side)[0]
        for side, figure in figures.items()
        if (not named & set(members_of(side)) if named else figure < best)
    ]
    if len(figures) != 2 or len(losers) != 1:
        return []
    return ["undo\n" * is_stopped + f"concede {sentence.name(losers[0])}"]


def _winning(sentence: Sentence, names: str) -> Iterable[str]:
    """While a match is running, "Marta wins" may be only what the table expects."""
    lines = list(_declaring(sentence, names))
    if lines and sentence.now.running and not sentence.asks("initiative"):
        raise sentence.refusal("The match is not over yet", *lines)
    return [] if sentence.now.running else lines


def _again(sentence: Sentence) -> Iterable[str]:
    """During a match, "again" is more likely about a roll."""
    return [] if sentence.now.running else ["rematch"]


_STOPPING = "end game here team enough"

PATTERNS = (
    Pattern("undo|scrap game", _scrapping),
    Pattern("leader win", _declaring, _STOPPING),
    Pattern("give to leader", _declaring, _STOPPING),
    Pattern("leader win NAMES", _declaring, _STOPPING),
    Pattern("NAMES win", _winning, "game team"),
    Pattern("end NAMES win", _declaring, "game here team enough"),
    Pattern("declare NAMES win?", _declaring, _STOPPING),
    Pattern("give game|win to NAMES", _declaring, "team"),
    Pattern(r"thing? here? end game|here|%\w+ end? game|here?", _ending, "off enough up"),
    Pattern(r"enough game|%\w+ end? game|here?", _ending),
    Pattern("enough? end", _ending_alone),
    Pattern("enough call", _ending),
    Pattern("leave", lambda s: _ending(s) if "night" in s.line else []),
    Pattern("again|same same|again?", _again, "use go game round players start want to"),
)
