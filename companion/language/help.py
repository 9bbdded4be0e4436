"""Explains a word as the current match plays it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial

from companion.engine.dialect import dialect_of
from companion.engine.display.document import Block, Bullets, Grid, Heading, Paragraph
from companion.engine.display.styled import strong
from companion.engine.parsing.word_lookup import UnexpectedWord, find_phrase, shortens, suggestion
from companion.engine.replay.entry import Usage
from companion.engine.replay.snapshot import Snapshot
from companion.engine.replay.spec import AnySpec, Topic
from companion.engine.rules.setup import Option, value_text
from companion.language.syntax import own_usages, usages
from companion.text import clip, fold

_MORE = {
    "help commands": "joining, leaving, rulings, results, the log, phones",
    "help rules": "how to play; help options has the house rules",
    "help WORD": "any command, spell or option; help words lists them",
}


def explain(word: str, snapshot: Snapshot, more: Mapping[str, Usage] | None = None) -> list[Block]:
    """The page on `word`, or the overview. `more` holds the words that a front end adds."""
    if not word:
        return _overview(snapshot)
    pages: dict[str, list[Callable[[], list[Block]]]] = {}
    for topic, page in _topics(snapshot, more or {}):
        pages.setdefault(topic, []).append(page)
    typed = "-".join(word.rstrip("=").split())
    titles = {spec.title: id for id, spec in snapshot.catalog.games.items()}
    found, _ = find_phrase([typed], _shortest(pages, typed), printed=titles)
    if found is None:
        hint = suggestion(typed, pages) or ": help words lists them"
        raise UnexpectedWord(f"There is no help on “{clip(word)}”{hint}", word, pages)
    return [block for page in pages[found] for block in page()]


def _shortest(topics: Iterable[str], typed: str) -> dict[str, str]:
    """The topics that `typed` could be short for, without those that only extend another."""
    fitting = [topic for topic in topics if shortens(typed, topic)]
    return {
        t: t
        for t in fitting
        if t == fold(typed) or not any(o != t and o in t.split("-") for o in fitting)
    }


def _topics(snapshot: Snapshot, more: Mapping[str, Usage]) -> Iterator[Topic]:
    playing = snapshot.info.setup.options if snapshot.info else None
    for word, usage in {**usages(snapshot), **more}.items():
        yield word, partial(_command, usage)
    for id, spec in snapshot.catalog.games.items():
        yield id, partial(_game, spec, snapshot)
        yield f"rules-{id}", partial(_lesson, spec)
    yield "rules", partial(_rules, snapshot)
    yield "commands", partial(_commands, snapshot, more)
    yield "options", partial(_options, snapshot)
    yield "words", partial(_words, snapshot)
    for spec in snapshot.catalog.families():
        yield from spec.help_topics(snapshot)
        for option in spec.options:
            values = map(str, option.values if option.meanings else ())
            for word in dict.fromkeys((option.key, fold(option.title), *values)):
                yield word, partial(_option, option, playing)


def _lesson(spec: AnySpec) -> list[Block]:
    return [Heading(f"How to play {spec.title}"), *spec.lesson()]


def _rules(snapshot: Snapshot) -> list[Block]:
    """How to play the latest match's game or, before there is one, a game of each family."""
    specs = [snapshot.info.spec] if snapshot.info else snapshot.catalog.families()
    others = [
        f"help rules {id}" for id, spec in snapshot.catalog.games.items() if spec not in specs
    ]
    blocks = [block for spec in specs for block in _lesson(spec)]
    return [*blocks, Paragraph(f"The other games: {', '.join(others)}.")]


def _command(usage: Usage) -> list[Block]:
    example = Paragraph("For example: " + strong(usage.example))
    return [Heading(usage.form), Paragraph(f"{usage.help}."), example]


def _option(option: Option, playing: object) -> list[Block]:
    blocks: list[Block] = [
        Heading(f"{option.key}= (house rule)"),
        Paragraph(f"{option.help}. It takes {option.accepted}."),
        Paragraph("Choose it in setup, or add it to a new or rematch line."),
    ]
    if option.meanings:
        blocks.append(Bullets([f"{value}: {option.meaning(value)}" for value in option.values]))
    if option.values and hasattr(playing, option.key):
        blocks.append(
            Paragraph(f"This match: {option.key}={value_text(getattr(playing, option.key))}")
        )
    return blocks


def _game(spec: AnySpec, snapshot: Snapshot) -> list[Block]:
    info, rows = snapshot.info, []
    playing = info.setup.options if info and info.spec is spec else None
    for option in spec.options:
        value = getattr(playing, option.key, "") if option.values else ""
        rows.append((f"{option.key}={value_text(value)}", option.meaning(value) or option.help))
    blocks: list[Block] = [Heading(spec.title), Paragraph(spec.help)]
    return [*blocks, Grid(("", ""), rows)] if rows else blocks


def _examples(title: str, examples: Mapping[str, str]) -> list[Block]:
    return [Grid((title, ""), [(strong(line), means) for line, means in examples.items()])]


def _overview(snapshot: Snapshot) -> list[Block]:
    """It fits one screen of 80 by 24."""
    dialect = dialect_of(snapshot)
    starting = {snapshot.catalog.example: "start a match; setup does it with a form"}
    return [
        *_examples("Entering rolls", ({} if snapshot.running else starting) | dialect.entering),
        *_examples("Mending a slip", {"undo": "take back the last line"} | dialect.mending),
        *_examples("More", _MORE),
    ]


def _commands(snapshot: Snapshot, more: Mapping[str, Usage]) -> list[Block]:
    """Without those of other games than the one being played."""
    blocks: list[Block] = []
    for title, commands in (("Commands", own_usages(snapshot)), ("On this screen", more)):
        if commands:
            rows = [(usage.form, usage.help) for usage in commands.values()]
            blocks += [Heading(title), Grid(("", ""), rows)]
    return blocks


def _options(snapshot: Snapshot) -> list[Block]:
    specs = [snapshot.info.spec] if snapshot.info else snapshot.catalog.families()
    return [block for spec in specs for block in _game(spec, snapshot)]


def _words(snapshot: Snapshot) -> list[Block]:
    words = {"Games": list(snapshot.catalog.games)}
    for spec in snapshot.catalog.families():
        for title, own in spec.vocabulary(snapshot).items():
            words[title] = words.pop(title, []) + own
    rows = [(title, ", ".join(listed)) for title, listed in words.items()]
    return [Heading("Words"), Grid(("", ""), rows)]
