"""Sentences of several clauses: things that happened one after another, and asides on them."""

import re
from collections.abc import Iterator
from contextlib import nullcontext, suppress

from msgspec.structs import replace

from companion.engine.parsing.quoting import quoted
from companion.engine.phrasebook import Sentence, compiled
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.sides import members_of
from companion.errors import Refusal
from companion.language.sentences.asides import (
    THE_TYPIST,
    command_of,
    has_another_person,
    has_figures,
    is_aside,
    with_aside,
)
from companion.language.sentences.patterns import readings_of
from companion.language.sentences.tokens import sentence_of
from companion.language.sentences.vocabulary import SHORT_TITLE

_BETWEEN = re.compile(
    r"(?i)(?:[,;.!:]+| [-–—]) (?:and |so |then )*"
    r"| (?:and then|and|so|then|because|['’]?cause|cos|cuz|since|while) "
    r"| (?=\([a-z]|for [a-z]+ing\b)|(?<=\d) (?=(?:i|me) )"
    r"|(?:(?<=home)|(?<=left)|(?<=leave)|(?<=leaves)) (?=(?:to|for) (?-i:[a-z]+) )"
    r"|(?:(?<= go)|(?<= off)) (?=(?:to )?(?:catch|collect|pick up) )"
    r"|(?<=has to catch) (?=the |an? )"
)
_MOST_PARTINGS = 10
_PRONOUN = re.compile(r"(?i)\b(?:he|she|him|his|her)(?:['’]?(?:s|ll|d))?\b")
# Before a roll, as in "that doesn't count", these hint that it is in place of the last.
_TAKING_BACK = {"not", "decline", "reason", "reroll", "again", "replay"}
# After one of these, a roll in the same sentence may be another correction.
_CORRECTIONS = ("fix", "forgot")


def clause_readings(whole: Sentence) -> list[str]:
    """Those that would be accepted or, if there are none, some whose refusal says why."""
    refused: list[str] = []
    refusal: Refusal | None = None
    for way in (_from_first_clauses, _after_an_aside):
        try:
            lines = list(way(whole))
        except Refusal as error:
            refusal = refusal or error
            continue
        if accepted := list(filter(whole.accepts, lines)):
            return accepted
        refused = refused or lines
    if refusal and not refused:
        raise refusal
    return refused


def one_clause(whole: Sentence) -> list[str]:
    """What would be accepted without a first or last clause that has no figure in it."""
    lines = []
    for texts in _partings(whole):
        clauses = [replace(sentence_of(text, whole), cues=whole.cues) for text in texts]
        for kept, left_off in (clauses, clauses[::-1]):
            is_unknown = " " not in left_off.line or left_off.without().startswith("?")
            may_be_a_name = left_off is clauses[0] and is_unknown
            if not (has_figures(left_off) or may_be_a_name or "@" in left_off.without()):
                lines += [one for one in _accepted(kept) if "\n" not in one]
    return lines


def _partings(whole: Sentence) -> list[tuple[str, str]]:
    """Each is tried, so a sentence with many has none. Nor has one that takes itself back."""
    found = [] if "remark" in whole.tokens else list(_BETWEEN.finditer(whole.line))
    texts = [(whole.line[: one.start()], whole.line[one.end() :]) for one in found]
    texts = [pair for pair in texts if not re.search(rf"(?i){SHORT_TITLE}$", pair[0])]
    return texts if len(texts) <= _MOST_PARTINGS else []


def _accepted(clause: Sentence) -> list[str]:
    with suppress(Refusal):
        return list(filter(clause.accepts, _as_a_whole(clause)))
    return []


def _as_a_whole(clause: Sentence) -> list[str]:
    """In "Ann rolls 442, chaos here" nobody joins: a newcomer has a capital if the players do."""
    has_capitals = not any(map(str.islower, clause.now.roster.names().values()))
    lines = readings_of(clause) if clause.without() else []
    return [one for one in lines if not (has_capitals and re.fullmatch("join [a-z]+", one))]


def _readings(clause: Sentence) -> list[str]:
    lines = _as_a_whole(clause)
    return lines if any(map(clause.accepts, lines)) else [*clause_readings(clause), *lines]


def _from_first_clauses(whole: Sentence) -> Iterator[str]:
    """As many clauses as can be entered together, and then the rest."""
    for first_text, rest_text in reversed(_partings(whole)):
        head, tail = sentence_of(first_text, whole), sentence_of(rest_text, whole)
        # The cues of what follows may be about the first clause, as in "Bob 442, my mistake".
        head = replace(head, cues=head.cues | (whole.cues - {"mend", "actually", "another"}))
        if firsts := _accepted(head):
            for first in firsts:
                yield from _going_on(first, head, tail)
            return
        # The refusal of a command says more than that of the whole sentence.
        is_leaving = {"leave", "left", "off"} & set(head.tokens)
        with nullcontext() if is_leaving else suppress(Refusal):
            lines = readings_of(head) if head.tokens[3:] or is_leaving else []
            yield from (line for line in lines if command_of(line, head))


def _going_on(first: str, head: Sentence, tail: Sentence) -> list[str]:
    """`first`, and then the rest of the sentence, which is read at the table that that leaves."""
    then = head.after(first)
    assert then is not None

    def after(second: str) -> Snapshot | None:
        both = _joined(first, second, head, then)
        return head.after(both) if both else None

    seconds: list[str] = []
    rest = sentence_of(tail.line, replace(head, now=then, after=after, cues=frozenset()))
    # In "Marta 7, I block 3" the 3 is not Marta's, but whoever's is asked for.
    if rest.question and (typist := THE_TYPIST.match(rest.line)):
        if then.latest.match.hand:  # Dice have been rolled early, so it may be someone else's.
            return []
        rest = sentence_of(then.roster.name(rest.question.player) + rest.line[typist.end() :], rest)
    with suppress(Refusal):
        seconds = _readings(rest)
    if lines := [_joined(first, one, head, then) for one in seconds if after(one)]:
        return lines
    if first in (by_itself := _accepted(tail)):  # It says the same again.
        return [first]
    fixes = [line for line in by_itself if line.startswith("fix ")]
    if fixes and first == "undo":  # As in "scratch that, Joe defends instead".
        return fixes
    if fixes and first.startswith("fix "):
        return [f"{first}\n{second}" for second in fixes]
    if is_aside(tail, first, leads=False):
        with suppress(Refusal):
            about = _naming(head, tail, first)
            lines = [first] if about is head else readings_of(about)
            return [with_aside(line, tail) for line in lines]
    return list(filter(None, (_joined(first, one, head, then) for one in seconds)))


def _joined(first: str, second: str, head: Sentence, then: Snapshot) -> str:
    """Answers go on one line, and anything else on two. It is empty if they cannot be joined."""
    command, next_command = command_of(first.splitlines()[-1], head), command_of(second, head)
    due = members_of(then.latest.game.side_in_turn()) if then.running else ()
    # "Ann throws 442, Bob's turn" needs no ruling.
    if due and due[0] and second == f"turn {quoted(then.roster.name(due[0]))}":
        return first
    if not (command or next_command):
        # One line cannot hold the labelled dice of two turns.
        is_apart = ":" in second.split()[0] and not head.accepts(f"{first} {second}")
        return f"{first}\n{second}" if is_apart else f"{first} {second}"
    # "Bob got 300, and stops there" must not end the match, nor any clause abandon it.
    ends = not command and next_command in ("end", "concede")
    abandons = then.running and next_command in ("new", "rematch")
    # After these, dice may be part of what they change, unless they have a speaker.
    is_unclear = command in ("character", "drop") and not next_command and ":" not in second
    if ends or abandons or is_unclear or command in _CORRECTIONS or first == second:
        return ""
    both = f"{first}\n{second}"
    # In "undo that, Bob rolled 442 by mistake" the roll is the one that is taken back.
    again = head.after(both) if command == "undo" else None
    return first if again and again.entry == head.now.entry else both


def _after_an_aside(whole: Sentence) -> Iterator[str]:
    partings = _partings(whole)
    # What is said of a newcomer may run to several clauses.
    for aside_text, rest_text in (
        partings[-1:] if whole.without("in").endswith("add ") else partings[:1]
    ):
        aside, rest = sentence_of(aside_text, whole), sentence_of(rest_text, whole)
        is_a_name = compiled("NAMES").fullmatch(aside.without())
        if is_a_name or has_figures(aside) or _accepted(aside):
            return
        # Only beside the roll itself does "actually" or "was" make it a correction.
        cues = whole.cues - {"mend", "actually"}
        if "actually" in aside.cues or _TAKING_BACK & set(aside.tokens):
            cues |= {"oops"}
        rest = replace(rest, cues=rest.cues | cues)
        for line in _readings(_naming(rest, aside, "".join(_accepted(rest)[:1]))):
            if is_aside(aside, line, leads=True):
                yield with_aside(line, aside)


def _newcomer(aside: Sentence) -> str:
    """The token of Lena in "my sister Lena is back from work, deal her in"."""
    unknown = [token for token in aside.tokens if token[0] == "?"]
    subjects = [one for one in unknown if aside.player(one).istitle()]
    if not subjects and (arrives := compiled("^ UNKNOWN join").search(aside.without())):
        return arrives[1]
    is_first = [token in subjects for token in aside.tokens[:2]] == [True, False]
    return subjects[0] if len(subjects) == 1 or is_first else ""


def _naming(clause: Sentence, aside: Sentence, unnamed: str) -> Sentence:
    """In "Theo is at the door, skip him" the clause is about the one whom the aside names.

    `unnamed` is its reading as it stands, if it has one.
    """
    names = [token for token in aside.tokens if token[0] == "@"]
    is_joining = clause.without("in game") in ("add ", "join ")
    newcomer = _newcomer(aside) if is_joining and not names else ""
    names = names or newcomer.split()
    if not names or (unnamed and command_of(unnamed, clause) not in ("", "skip", "fix")):
        return clause
    pronoun = _PRONOUN.search(clause.line)
    start = clause.line[: pronoun.start()] if pronoun else clause.line
    if "@" in sentence_of(start, clause).without():
        return clause
    is_going = {"leave", "concede"} & set(clause.tokens)  # Only a player can.
    if (has_another_person(aside) and not (is_going or newcomer)) or set(names[1:]) - {names[0]}:
        raise Refusal("Say who is meant, by name")
    name = aside.plain(names[0])
    text = f"{start}{name}{clause.line[pronoun.end() :]}" if pronoun else f"{name} {clause.line}"
    return replace(sentence_of(text, clause), cues=clause.cues - {"another"})
