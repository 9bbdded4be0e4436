"""Sentences about who is playing, and whose turn it is."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from companion.engine.dialect import dialect_of
from companion.engine.parsing.quoting import quoted
from companion.engine.phrasebook import Pattern, Sentence, compiled, spaced
from companion.engine.rules.sides import is_team, members_of
from companion.errors import Refusal
from companion.language.sentences.kinds.play import WE_MISSED
from companion.language.sentences.kinds.stand_ins import taking_over
from companion.text import fold

_GOING = "game out home take remove lose drop to from go"


def _side_of(sentence: Sentence, name: str) -> str:
    sides = sentence.now.latest.game.sides_in_play() if sentence.now.running else ()
    return next((side for side in sides if sentence.player(name) in members_of(side)), "")


def _all_joining(sentence: Sentence, people: str) -> Iterable[str]:
    """Without an "and" two words may be one person, such as Mary Jo."""
    names = people.split()
    if any(name[0] not in "@?" for name in names):
        return []
    if "and" in sentence.tokens and not compiled("ANYONE ANYONE").search(spaced(sentence.tokens)):
        return ["\n".join(f"join {sentence.plain(name)}" for name in names)]
    if len(names) == 2 and "@" not in people and sentence.plain(people).istitle():
        whole = quoted(" ".join(map(sentence.player, names)))
        raise sentence.refusal("A new name with a space goes in quotes", f"join {whole}")
    return []


def _with_a_stake(sentence: Sentence, name: str, chips: str) -> Iterable[str]:
    """A latecomer gets the same as everyone."""
    stake = getattr(sentence.now.info.setup.options, "chips", None) if sentence.now.info else None
    return [f"join {sentence.plain(name)}"] if chips == str(stake) else []


def _seated(sentence: Sentence, name: str, one: str, other: str) -> Iterable[str]:
    """A seat "between Ann and Bob" is after whichever comes first, and "next to Ann" after her."""
    if not re.search(r"(?i)\b(between|next to)\b", sentence.line) or not sentence.now.running:
        return []
    seats, pair = sentence.now.latest.game.players(), (one, other)
    neighbours = list(zip(seats, [*seats[1:], seats[0]], strict=True))
    firsts = (
        a for a, b in (pair, pair[::-1]) if (sentence.player(a), sentence.player(b)) in neighbours
    )
    return [
        f"join {sentence.plain(name)} after {sentence.plain(a)}"
        for a in (firsts if other else [one])
    ]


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
    if others and not is_team(side):
        return ["\n".join(f"{line.split()[0]} {sentence.plain(one)}" for one in (name, *others))]
    if others:
        return []
    raise _one_of_a_team(sentence, name, "the whole team gives up", line)


def _one_of_a_team(sentence: Sentence, name: str, case: str, line: str) -> Refusal:
    who = sentence.now.roster.name(sentence.player(name))
    advice = f". If {case}, enter “{line}”" if sentence.accepts(line) else ""
    return Refusal(f"By the rules a team stays whole, but anyone may roll for {who}{advice}")


def _conceding(sentence: Sentence, names: str, winners: str = "") -> Iterable[str]:
    sides = {_side_of(sentence, name) for name in names.split()}
    is_one = len(sides) == 1 and not sides & {_side_of(sentence, name) for name in winners.split()}
    return (
        [f"concede {sentence.plain(names.split()[0])}"] if is_one and sentence.turn is None else []
    )


def _giving_turn(sentence: Sentence, names: str) -> Iterable[str]:
    """Not for "Ollie went", which is a remark, nor "Ollie is going", who may be leaving."""
    is_over = re.search(r"(?i)\b(went|gone|started|going|new)\b", sentence.line)
    is_due = "turn" in sentence.tokens or "was" not in sentence.tokens
    name, *others = names.split()
    is_one_side = all(_side_of(sentence, one) == _side_of(sentence, name) for one in others)
    return [f"turn {sentence.plain(name)}"] if is_due and is_one_side and not is_over else []


def _missed_turn(sentence: Sentence, name: str) -> Iterable[str]:
    """As in "we skipped Jon, it's his go". Without the comma it is "skip Jon's go"."""
    is_theirs = re.search(
        r"(?i), .*\b((his|her|their) (go|turn)|(rolls|goes) now)\b", sentence.line
    )
    return [f"turn {sentence.plain(name)}"] if is_theirs else []


def _skipping(sentence: Sentence, names: str = "") -> Iterable[str]:
    """A team's turn is lost only by the whole team."""
    due = sentence.now.latest.game.side_in_turn() if sentence.now.running else ""
    named = set(map(sentence.player, names.split()))
    if not due or sentence.is_mend or WE_MISSED.search(sentence.line):
        return []
    if not named <= set(members_of(due)):
        whose = sentence.now.roster.name(due)
        raise Refusal(f"Only the turn that is waiting can be skipped, and that is {whose}'s")
    is_whole = len(named) == len(members_of(due)) or "team" in sentence.tokens
    if named and not is_whole:
        raise _one_of_a_team(sentence, names.split()[0], "the whole team waits", "skip")
    return [] if is_team(due) and re.search(r"(?i)\b(s?he|him|her)\b", sentence.line) else ["skip"]


def _not_attacking(sentence: Sentence, names: str) -> Iterable[str]:
    """Later in the turn, "Joe doesn't attack" is about something else."""
    return _skipping(sentence, names) if sentence.asks("attack", "defender", "target") else []


def _losing_this_turn(sentence: Sentence, name: str) -> Iterable[str]:
    """Without "this turn", "Priya loses" and "Priya misses" are about something else."""
    is_skip = sentence.turn is not None or "away" in sentence.tokens
    return _skipping(sentence, name) if is_skip else []


def _renaming(sentence: Sentence, old: str, new: str) -> Iterable[str]:
    """Without a word such as "name", only its capital shows that an unknown word is one."""
    is_name = bool({"rename", "call"} & set(sentence.tokens)) or (
        new[0] == "?" and sentence.plain(new).istitle()
    )
    is_remark = "was" in sentence.tokens and "mend" in sentence.cues  # "Tom was Amazing"
    return [f"rename {sentence.plain(f'{old} {new}')}"] if is_name and not is_remark else []


def _misspelt(sentence: Sentence, new: str, old: str) -> Iterable[str]:
    """As in "it's Marco, not Marcos"."""
    right, wrong = (fold(sentence.plain(name)) for name in (new, old))
    is_alike = right != wrong and get_close_matches(right, [wrong], cutoff=0.7)
    is_a_name = new[0] == "?" or "rename" in sentence.tokens or "was" in sentence.tokens
    return [f"rename {sentence.plain(f'{old} {new}')}"] if is_alike and is_a_name else []


PATTERNS = (
    # Coming and going
    Pattern("ANYONE join|here|add join|add?", "join {0}", "to in game here use want later up"),
    Pattern("REST join", _all_joining, "in game both"),
    Pattern("ANYONE join N chips", _with_a_stake, "in game"),
    Pattern("ANYONE in game", "join {0}"),
    Pattern("ANYONE join|here give|get in", "join {0}"),
    Pattern("NAME back add|stay?", "join {0}", "in later"),
    Pattern("ANYONE use", lambda s, name: [f"join {s.plain(name)}"] if "also" in s.cues else []),
    Pattern("add|join ANYONE", "join {0}", "to in game get later"),
    Pattern("give|get ANYONE in game?", "join {0}"),
    Pattern("ANYONE join after NAME", "join {0} after {1}", "in game"),
    Pattern("add ANYONE after NAME", "join {0} after {1}", "in game"),
    Pattern("ANYONE join NAME team", "join {0}"),
    Pattern("ANYONE join|add|here join|add? NAME NAME?", _seated, "in next to"),
    Pattern("NAMES leave|left", _leaving, f"{_GOING} both team want later"),
    Pattern("NAME leave team concede", _leaving, "to home"),
    Pattern("leave NAME leave?", _leaving, _GOING),
    Pattern("remove NAME leave|game?", _leaving, "from"),
    Pattern("take NAME out game", _leaving),
    Pattern("NAME home", _leaving),
    Pattern("NAME off", lambda s, name: [n for n in _leaving(s, name) if n.startswith("leave")]),
    Pattern(r"NAMES concede %\w+?", _conceding, "both team game end want"),
    Pattern("NAMES concede to NAMES", _conceding),
    Pattern("NAMES concede|leave NAMES win", _conceding, "both team game end"),
    # The order of play
    Pattern("NAME swap|fix seats NAME", "swap {0} {1}"),
    Pattern("NAME NAME fix seats", "swap {0} {1}"),
    Pattern("NAME swap NAME", "swap {0} {1}"),
    Pattern("NAME NAME swap", "swap {0} {1}", "seats over"),
    Pattern("swap NAME NAME", "swap {0} {1}", "seats over add"),
    Pattern("NAMES turn|start|up|go|next first|next|again?", _giving_turn, "was team want to"),
    Pattern("NAMES attack? first", _giving_turn, "team want to"),
    Pattern("NAME get|take turn|go", _giving_turn, "back team"),
    Pattern("back|over|on|undo to NAME turn|go?", "turn {0}"),
    Pattern("give turn|go|roll to NAME", "turn {0}", "back"),
    Pattern("start NAME", "turn {0}"),
    Pattern("NAME go|attack before NAME", lambda s, a, b: _giving_turn(s, a), "want to"),
    Pattern("NAME get skip go|turn", "turn {0}"),
    Pattern("back|undo to NAME get skip", "turn {0}"),
    Pattern("skip|miss NAME go|turn|roll", _missed_turn),
    Pattern("NAMES? skip|gone", _skipping, "away turn go team roll attack"),
    Pattern("skip NAMES", _skipping, "away turn go over team roll attack"),
    Pattern("NAMES? miss|lose|pass turn|go", _skipping, "away team"),
    Pattern("NAMES pass|decline|lose attack", _not_attacking, "away on"),
    Pattern("REST", taking_over),
    Pattern("NAME miss|lose", _losing_this_turn, "away"),
    Pattern("ANYONE not NAME", _misspelt, "was rename"),
    Pattern("rename|call|fix NAME rename? to? ANYONE", _renaming),
    Pattern("NAME rename|call|was was? ANYONE", _renaming, "want to"),
)
