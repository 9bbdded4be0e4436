"""Words a correction as the table would: whose roll it was, when, and what it really showed."""

import re

from companion.engine.corrections.trace import part_way
from companion.engine.display.log import Names, dice_name, faces_text
from companion.engine.entries.answers import Answers
from companion.engine.replay.entry import Entry
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.moves import StoredAnswer
from companion.engine.rules.question import Faces, Question
from companion.text import clip
from events.corrections import Said


def when(snapshot: Snapshot) -> str:
    """Such as "in turn 12", for the question being asked."""
    return f"in {snapshot.spec.board(snapshot.latest.match, str).progress}"


def changed_roll(player: str, what: str, at: Snapshot, old: Faces, new: Faces) -> Said:
    """Such as "Ann's d8 in turn 12 was 8, not 4"."""
    change = f"was {faces_text(new)}, not {faces_text(old) or 'left unrolled'}"
    told = f"stays {faces_text(new)}" if old == new else change
    return Said(text=f"{{0}}'s {what} {when(at)} {told}", players=(player,))


def changed_pick(at: Snapshot, old: str, new: str) -> Said:
    """Such as "The defender in turn 1 was Joe, not Marta". Both are players or teams."""
    told = "stays {0}" if old == new else "was {0}, not {1}"
    return Said(text=f"The {at.latest.question.key} {when(at)} {told}", players=(new, old))


def roll_name(question: Question, at: Snapshot) -> str:
    """Such as "d8", "throw" or "d20 for Volley of Arrows"."""
    if question.ability:
        return f"{dice_name(question.dice)} for {at.offer_name(question.ability)}"
    return question.key if question.dice[1:] else dice_name(question.dice)


def of_numbered(action: str, old: Entry | None, new: Entry | None, before: Snapshot) -> Said | None:
    """For a correction by number that is about answers. Other entries speak for themselves."""
    if (
        isinstance(old, Answers)
        and isinstance(new, Answers)
        and (said := _one_roll(old, new, before))
    ):
        return said
    if not all(entry is None or isinstance(entry, Answers) for entry in (old, new)):
        return None
    was, now = (f"“{_spelled(entry, before)}”" if entry else "" for entry in (old, new))
    told = {
        "fix": f"{{0}}'s {was} {when(before)} " + ("stays" if was == now else f"was really {now}"),
        "drop": f"{{0}}'s {was} {when(before)} is taken out",
        "insert": f"{{0}}'s {now} is put {when(before)}",
    }
    return Said(text=told[action], players=(before.latest.question.player,))


def _spelled(entry: Entry, before: Snapshot) -> str:
    return clip(entry.spell(before), 80).replace("{", "{{").replace("}", "}}")


def _one_roll(old: Answers, new: Answers, before: Snapshot) -> Said | None:
    """If the two differ only in the faces of one roll, or in one pick."""
    pairs = enumerate(zip(old.answers, new.answers, strict=False))
    differing = [(place, was, now) for place, (was, now) in pairs if was != now]
    if len(old.answers) != len(new.answers) or len(differing) != 1:
        return None
    place, was, now = differing[0]
    if not (isinstance(was, StoredAnswer) and isinstance(now, StoredAnswer)):
        return None
    at = part_way(old, before, place)
    question = at.latest.question
    if question.picks:
        return changed_pick(at, was.word, now.word)
    if not (was.faces and now.faces):
        return None
    return changed_roll(question.player, roll_name(question, at), at, was.faces, now.faces)


def worded(said: Said, name: Names) -> str:
    """With the players called by their present names."""
    names = list(map(name, said.players))

    def filled(found: re.Match[str]) -> str:
        is_player = found[1] and int(found[1]) < len(names)
        return names[int(found[1])] if is_player else found[0][0]

    return re.sub(r"\{\{|\}\}|\{(\d)\}", filled, said.text)
