"""Ready-made bosses: characters for the GM to play, alone against a team."""

from msgspec import Struct

from companion.engine.display.document import Block, Grid, Heading, Paragraph
from companion.games.duel.entries.builds import spell_build
from companion.games.duel.rules.build import BOSS_POINTS, Build

HEROES_HP = 300


class ReadyBoss(Struct, frozen=True):
    name: str
    gist: str
    build: Build
    # By the number of heroes: the HP on which the forecast makes it about even against that many
    # of the ready-made characters, taken in their order.
    even_hp: dict[int, int]

    def hp_against(self, heroes: int) -> str:
        """The value of `hp=`. For other numbers of heroes it is in proportion to the nearest."""
        nearest = min(self.even_hp, key=lambda known: abs(known - heroes))
        return f"{HEROES_HP}/{round(self.even_hp[nearest] * heroes / nearest / 10) * 10}"

    def options_against(self, heroes: int) -> dict[str, str]:
        return {"hp": self.hp_against(heroes)}


BOSSES = (
    ReadyBoss(
        "Dragon",
        "A short, fierce fight",
        Build(race="fiend", role="lich-lord", atk=8, points=12),
        {3: 230, 4: 270, 5: 330},
    ),
    ReadyBoss(
        "Giant",
        "Huge blows, and simple to play",
        Build(race="troll", role="", atk=9, points=12, spells=("flameburst",)),
        {3: 350, 4: 440, 5: 550},
    ),
    ReadyBoss(
        "Witch",
        "Every spell, and a long fight",
        Build(race="vampyre", role="wizard", atk=8, points=11),
        {3: 310, 4: 410, 5: 520},
    ),
)


def help_page() -> list[Block]:
    first = BOSSES[0]
    rows = [(boss.name, *map(boss.hp_against, boss.even_hp)) for boss in BOSSES]
    return [
        Heading("A boss"),
        Paragraph(
            f"A boss is a character of {BOSS_POINTS} points or more, whom the GM plays against a "
            "team. Pick one in the set-up form for teams, or type one of these:"
        ),
        *(Paragraph(f"character {boss.name} {spell_build(boss.build)}") for boss in BOSSES),
        Paragraph(f"Then: new teams Ann Bob Cat vs {first.name} hp={first.hp_against(3)}"),
        Grid(("An even fight", *(f"{heroes} heroes" for heroes in first.even_hp)), rows),
    ]
