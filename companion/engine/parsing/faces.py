"""Faces as people, dice rollers and spreadsheets write them."""

import re
from collections.abc import Iterable

from companion.engine.parsing.words import COMMAS, ascii_digits
from companion.engine.rules.question import Faces
from companion.errors import Refusal
from companion.text import clip

BRACKETS = "[](){}"
# What may part the faces of one throw, besides spaces and commas.
JOINERS = "-+./−–"
# Dice bots put a highest or lowest face in bold, and the total in a code span.
_MARKED = re.compile(r"(\*\*|`)(\d+)\1")
_THROW = re.compile(rf"\d+(?:[{JOINERS}]\d+)*")


def numbers_in(text: str) -> list[str] | None:
    """The numbers in a word that holds nothing else, bar brackets. A throw stays in one piece."""
    plain = _MARKED.sub(r"\2", ascii_digits(text))
    pieces = re.split(rf"[\s{COMMAS}{re.escape(BRACKETS)}]+", plain)
    numbers = [piece for piece in pieces if piece]
    return numbers if all(map(_THROW.fullmatch, numbers)) else None


def split_throw(digits: str, wanted: int, sides: int) -> list[str]:
    """The faces in `digits` if it is a whole throw, run together or parted, and else itself."""
    parts = re.split(f"[{JOINERS}]", digits) if _THROW.fullmatch(digits) else []
    is_one_face = digits == "10" if sides == 10 else wanted <= 2 and digits.startswith("0")
    if len(parts) == 1 and sides <= 10 and not is_one_face:
        parts = list(digits)
    return parts if len(parts) == wanted else [digits]


def face_of(digits: str, sides: int) -> int | None:
    if not digits.isdecimal() or len(digits) > 2:
        return None
    face = int(digits) or (10 if sides == 10 else 0)
    return face if 1 <= face <= sides else None


def faces_from(typed: Iterable[str], sides: int, whose: str) -> Faces:
    """The faces that digits stand for, or a refusal that says what `whose` roll takes."""
    faces = []
    for digits in typed:
        face = face_of(digits, sides)
        if face is None:
            raise Refusal(f"{clip(digits)} is not on a d{sides}: {whose} takes 1 to {sides}")
        faces.append(face)
    return tuple(faces)


def check_total(faces: Faces, total: str) -> None:
    """Refuse a total, as typed after `=`, that is not the sum of `faces`."""
    if total.lstrip("0") != str(sum(faces)):
        dice = " + ".join(map(str, faces))
        cause = f"{dice} is {sum(faces)}" if len(faces) > 1 else f"the die shows {dice}"
        raise Refusal(f"The total of {clip(total)} disagrees: {cause}. Mend it, or leave it off")
