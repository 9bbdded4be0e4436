"""The manual leaves nothing out, and its examples run."""

import re
from pathlib import Path

import pytest

import companion as package
from companion.cli import main
from companion.games import CATALOG
from companion.games.duel.rules.content.rulebook import PUBLISHED
from companion.language.screen_words import WORDS
from tests.gm import COMMANDS
from tests.tui.driver import using

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return next(path for path in PAGES if path.stem == name).read_text("utf-8")


def missing(words, name):
    return [word for word in words if not re.search(rf"`{re.escape(str(word))}[` (]", page(name))]


def test_every_word_of_the_language_and_the_screen_is_documented():
    assert missing([*COMMANDS, *WORDS], "language") == []


def test_every_game_race_class_ability_and_option_is_documented():
    options = [option for kind in CATALOG.games.values() for option in kind.options]
    values = [v for option in options if isinstance(option.values, tuple) for v in option.values]
    book = PUBLISHED[max(PUBLISHED)]
    content = [*book.races, *book.classes, *book.abilities]
    words = [*CATALOG.games, *content, *(option.key for option in options), *values]
    assert missing(words, "rules") == []


def test_every_command_flag_and_public_name_is_documented():
    for name, command in main.commands.items():
        usage = "".join(re.findall(rf"`companion {name}\b.*", page("language")))
        flags = [f for p in command.params if not getattr(p, "hidden", True) for f in p.opts]
        assert usage and all(flag in usage for flag in flags if flag != "--json"), name
    public = [*package.__all__, *(name for name in vars(package.Session) if name[0] != "_")]
    assert missing(public, "language") == []


def test_the_python_example(capsys):
    exec(re.search(r"```python\n(.*?)```", page("language"), re.DOTALL)[1], {})
    assert "7 is not on a d6" in capsys.readouterr().out


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
def test_links_lead_somewhere(path):
    for file, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", path.read_text("utf-8")):
        headings = re.findall(r"^#+ (.*)", (path.parent / file).read_text("utf-8"), re.MULTILINE)
        assert not anchor or anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_homebrew_walkthrough(gm):
    lines = re.search(r"```text\n(.*?)```", page("homebrew"), re.DOTALL)[1].splitlines()
    assert gm(*lines).hp == [100, 77]


async def test_the_readmes_first_night():
    lines = re.search(r"```text\n(.*?)```", page("README"), re.DOTALL)[1].splitlines()
    async with using() as user:
        await user.press("n")
        for line in ("Ann, Bob", *(line.partition("#")[0].strip() for line in lines)):
            await user.type(f"{line}\n")
            assert not re.search("^ ✗", user.screen, re.MULTILINE), line
    assert "Bob beats Ann" in next(Path("exports").glob("*.md")).read_text("utf-8")
