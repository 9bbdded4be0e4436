"""Keeps right-to-left text, such as a Hebrew name, from reordering the figures beside it."""

import re
import unicodedata

from msgspec.structs import replace

from companion.engine.display.styled import Prose, Styled
from companion.engine.rules.sides import members_of, side_id

_OPEN, _CLOSE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
# The blocks that Unicode keeps for right-to-left scripts, and the right-to-left mark.
_LETTER = (
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
# What may stand between two letters of one name. A comma or a second space parts two names.
_JOINER = "(?: ?['’.\\-\u0300-\u036f\u200c\u200d]+ ?| )"
# Text that is isolated already, though its end may have been cut off, or else a run of words.
_STRETCH = re.compile(f"{_OPEN}([^{_CLOSE}]*){_CLOSE}?|({_LETTER}(?:{_JOINER}?{_LETTER})*)")


def isolate_name(name: str) -> str:
    """A name with any right-to-left letter is isolated whole, and in a team each member is."""
    isolated = (
        f"{_OPEN}{one}{_CLOSE}" if re.search(_LETTER, one) else one for one in members_of(name)
    )
    return name if name.isascii() else side_id(isolated)


def isolate_words(text: str, before: str = _OPEN, after: str = _CLOSE) -> str:
    """For all but names: `text` with each run of right-to-left words isolated, unless it is."""
    return _STRETCH.sub(lambda found: f"{before}{found[1] or found[2] or ''}{after}", text)


def isolate_spans(prose: Prose) -> Prose:
    """Like `isolate_words`, keeping the emphasis."""
    if isinstance(prose, str):
        return isolate_words(prose)
    return Styled(tuple(replace(span, text=isolate_words(span.text)) for span in prose.spans))


def isolate_remark(text: str) -> str:
    """A note or a title, isolated as a whole if it is written from right to left."""
    directions = map(unicodedata.bidirectional, text)
    first = next((direction for direction in directions if direction in ("L", "R", "AL")), "L")
    return text if first == "L" or text.startswith(_OPEN) else f"{_OPEN}{text}{_CLOSE}"
