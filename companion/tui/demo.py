"""A duel that is already under way, for a first look."""

from companion.story.board import Board

SCRIPT = """\
character Ann elf ranger atk=3 spells=flameburst,dispel
character Bob dwarf wizard atk=2
new duel Ann Bob
5 2
flameburst 3 volley 14 7
4
ward 12
3
5
shining-shot 2 6
2
note Bob swears revenge
sheerwind 4 9
3
""".splitlines()


def suggestion(board: Board) -> str:
    """Something to type next. The faces are fixed examples: the program rolls for nobody."""
    if board.over or not board.seats:
        return "rematch"
    faces = " ".join(str(max(1, sides * 3 // 4 - place)) for place, sides in enumerate(board.dice))
    ability = next((offer for offer in board.offers if offer.dice in ("d4", "d20")), None)
    if ability and board.dice != (8,):
        return f"{ability.word} {3 if ability.dice == 'd4' else 14}"
    return faces or board.offers[0].word
