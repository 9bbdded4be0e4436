"""Sentences about who is playing, and whose turn it is."""

import re
from collections.abc import Iterable

from companion.engine.dialect import dialect_of
from companion.engine.parsing.quoting import quoted
from companion.engine.phrasebook import Pattern, Sentence, compiled
from companion.engine.rules.sides import is_team, members_of
from companion.errors import Refusal

_GOING = "game out home take remove lose drop end to from"


def _side_of(sentence: Sentence, name: str) -> str:
    sides = sentence.now.latest.game.sides_in_play() if sentence.now.running else ()
    return next((side for side in sides if sentence.player(name) in members_of(side)), "")


def _two_joining(sentence: Sentence, one: str, other: str) -> Iterable[str]:
    """Without the "and" they may be one person, such as Mary Jo."""
    lines = f"join {sentence.plain(one)}\njoin {sentence.plain(other)}"
    whole = quoted(f"{sentence.player(one)} {sentence.player(other)}")
    if "and" not in sentence.tokens and sentence.plain(f"{one} {other}").istitle():
        raise sentence.refusal("A new name with a space goes in quotes", f"join {whole}")
    return [lines] if "and" in sentence.tokens else []


def _leaving(sentence: Sentence, names: str) -> Iterable[str]:
    name, *others = dict.fromkeys(names.split())
    line = f"{dialect_of(sentence.now).phrasebook.leaving} {sentence.plain(name)}"
    side = _side_of(sentence, name)
    is_whole_side = set(map(sentence.player, names.split())) == set(members_of(side))
    # "Remove Tom's last" is about something of his.
    if re.search(r"(?i)remove .*['’]s?\b", sentence.line) or sentence.turn is not None:
        return []
    is_team_named = compiled("NAME team|leave team? concede|leave").search(
        sentence.without("to home")
    )
    if is_team_named or is_whole_side or not (others or is_team(side)):
        return [line]
    if others:
        return []
    who = sentence.now.roster.name(sentence.player(name))
    raise Refusal(
        f"Anyone may roll for {who}, and nothing need be entered. "
        f"If their whole team gives up, enter “{line}”"
    )


def _conceding(sentence: Sentence, names: str, winners: str = "") -> Iterable[str]:
    sides = {_side_of(sentence, name) for name in names.split()}
    is_one = len(sides) == 1 and not sides & {_side_of(sentence, name) for name in winners.split()}
    return (
        [f"concede {sentence.plain(names.split()[0])}"] if is_one and sentence.turn is None else []
    )


def _giving_turn(sentence: Sentence, name: str) -> Iterable[str]:
    """Not for "Ollie went", which is a remark, nor "Ollie is going", who may be leaving."""
    is_over = re.search(r"(?i)\b(went|gone|started|going)\b", sentence.line)
    is_due = "turn" in sentence.tokens or "was" not in sentence.tokens
    return [f"turn {sentence.plain(name)}"] if is_due and not is_over else []


def _missed_turn(sentence: Sentence, name: str) -> Iterable[str]:
    """As in "we skipped Jon, it's his go". Without the comma it is "skip Jon's go"."""
    return [f"turn {sentence.plain(name)}"] if "," in sentence.tokens[:-1] else []


def _skipping(sentence: Sentence, name: str = "") -> Iterable[str]:
    due = sentence.now.running and sentence.now.latest.game.side_in_turn()
    is_named = not name or due == sentence.player(name)
    return ["skip"] if due and is_named and not sentence.is_mend else []


def _losing_this_turn(sentence: Sentence, name: str) -> Iterable[str]:
    """Without "this turn", "Priya loses" and "Priya misses" are about something else."""
    is_skip = sentence.turn is not None or "away" in sentence.tokens
    return _skipping(sentence, name) if is_skip else []


def _ending(sentence: Sentence) -> Iterable[str]:
    """Not for "she finishes the match", which a blow does by itself."""
    return [] if "another" in sentence.cues else ["end"]


def _again(sentence: Sentence) -> Iterable[str]:
    """During a match, "again" is more likely about a roll."""
    return [] if sentence.now.running else ["rematch"]


def _renaming(sentence: Sentence, old: str, new: str) -> Iterable[str]:
    """Without a word such as "name", only its capital shows that an unknown word is one."""
    is_name = bool({"rename", "call"} & set(sentence.tokens)) or (
        new[0] == "?" and sentence.plain(new).istitle()
    )
    is_remark = "was" in sentence.tokens and "mend" in sentence.cues  # "Tom was Amazing"
    return [f"rename {sentence.plain(f'{old} {new}')}"] if is_name and not is_remark else []


PATTERNS = (
    # Coming and going
    Pattern("ANYONE join|here|add join|add?", "join {0}", "to in game here use want later"),
    Pattern("ANYONE ANYONE join", _two_joining, "in game both"),
    Pattern("ANYONE in game", "join {0}"),
    Pattern("NAME back add|stay?", "join {0}", "in later"),
    Pattern("ANYONE use", lambda s, name: [f"join {s.plain(name)}"] if "also" in s.cues else []),
    Pattern("add|join ANYONE", "join {0}", "to in game get later"),
    Pattern("give|get ANYONE in game?", "join {0}"),
    Pattern("ANYONE join after NAME", "join {0} after {1}", "in game"),
    Pattern("add ANYONE after NAME", "join {0} after {1}", "in game"),
    Pattern("ANYONE join NAME team", "join {0}"),
    Pattern("NAMES leave|left", _leaving, f"{_GOING} both team want later"),
    Pattern("NAME leave team concede", _leaving, "to home"),
    Pattern("leave NAME leave?", _leaving, _GOING),
    Pattern("remove NAME leave|game?", _leaving, "from"),
    Pattern("take NAME out game", _leaving),
    Pattern("NAME home", _leaving),
    Pattern(r"NAMES concede %\w+?", _conceding, "both team game end want"),
    Pattern("NAMES concede|leave NAMES win", _conceding, "both team game end"),
    # The order of play
    Pattern("NAME swap|fix seats NAME", "swap {0} {1}"),
    Pattern("NAME NAME fix seats", "swap {0} {1}"),
    Pattern("NAME swap NAME", "swap {0} {1}"),
    Pattern("NAME NAME swap", "swap {0} {1}", "seats over"),
    Pattern("swap NAME NAME", "swap {0} {1}", "seats over add"),
    Pattern("NAME turn|start|up|go|next first|next?", _giving_turn, "was"),
    Pattern("back|over|on|undo to NAME", "turn {0}"),
    Pattern("NAME get skip go|turn", "turn {0}"),
    Pattern("back|undo to NAME get skip", "turn {0}"),
    Pattern("skip|miss NAME go|turn", _missed_turn),
    Pattern("NAME? skip", _skipping, "away turn go"),
    Pattern("skip NAME", _skipping, "away turn go over"),
    Pattern("NAME miss|lose|pass turn|go", _skipping, "away"),
    Pattern("NAME miss|lose", _losing_this_turn, "away"),
    Pattern("end game|here end? game|here?", _ending, "off enough"),
    Pattern("again|same same|again?", _again, "use go game round players start want to"),
    Pattern("rename|call|fix NAME rename? to? ANYONE", _renaming),
    Pattern("NAME rename|call|was was? ANYONE", _renaming, "want to"),
)
