"""The Well on one page, for a group that has never played."""

from companion.engine.display.document import Block, Bullets, Grid, Paragraph
from companion.engine.display.styled import strong


def lesson(*, poisoned: bool) -> list[Block]:
    steps = [
        strong("Set up.") + " Everyone takes 10 chips, and owns an equal share of a die's faces.",
        strong("Throw.") + " In turn, throw three dice. Each costs its face's owner one chip.",
        strong("Win.") + " The first out of chips takes the pot, and throws first next game.",
        strong("Match.") + " After a game for each player, whoever is most chips up has won.",
    ]
    throw = [("Ann throws 3, 3 and 1", "331", "Bob pays 2 and Ann 1: the pot is 3")]
    if poisoned:
        poison = " Your own face costs you nothing: you pick the neighbour who pays for it."
        steps.insert(2, strong("Poison.") + poison)
        throw = [
            ("Ann throws 3, 3 and 1", "331", "Bob owes 2; the 1 is Ann's own"),
            ("She picks Cat, on her right", "right", "Bob pays 2 and Cat 1: the pot is 3"),
        ]
    return [
        Paragraph("Be the first to lose all your chips. You need three d6, and chips or coins."),
        Bullets(steps),
        Paragraph("Say that Ann owns 1 and 2, Bob 3 and 4, and Cat 5 and 6."),
        Grid(("A turn", "Type", "What happens"), throw),
    ]
