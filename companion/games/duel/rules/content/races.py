"""The races, as data."""

from collections.abc import Callable

from msgspec import Struct

from companion.games.duel.rules.content.definitions import printed_name

RACE_DIE = 12
RACE_NEEDS = 10


class Race(Struct, frozen=True):
    id: str
    atk: int = 0
    defence: int = 0
    classless: bool = False
    skills: tuple[str, ...] = ()
    # HP gained at the start of each turn's first attack.
    feeds: int = 0
    # The phase in which it rolls its d12, if any, and what a success does.
    rolls: str = ""
    boon: str = ""
    boost: Callable[[int], int] = lambda stat: stat
    strikes_twice: bool = False

    @property
    def name(self) -> str:
        return printed_name(self.id)


RACES = {
    race.id: race
    for race in (
        Race("elf", atk=1, defence=1),
        Race("dwarf", defence=2),
        Race("orc", atk=2),
        Race("felid", atk=-1, defence=3),
        Race("fiend", atk=3, defence=-1),
        Race("troll", atk=3, classless=True),
        Race("golem", defence=3, classless=True),
        Race("vampyre", feeds=5),
        Race("draconian", rolls="attack", boon="Atk is 5", boost=lambda _: 5),
        Race("lycan", rolls="attack", boon="Atk doubles", boost=lambda atk: 2 * atk),
        Race("spriggan", rolls="attack", boon="attacks twice", strikes_twice=True),
        Race("human", rolls="defend", boon="Def is 5", boost=lambda _: 5),
        Race("ogre", rolls="defend", boon="Def doubles", boost=lambda guard: 2 * guard),
    )
}
