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
from companion.engine.rules.setup import Option
from companion.language.syntax import usages
from companion.text import clip, fold


def explain(word: str, snapshot: Snapshot, more: Mapping[str, Usage] | None = None) -> list[Block]:
    """The page on `word`, or the overview. `more` holds the words that a front end adds."""
    if not word:
        return _overview(snapshot, more or {})
    pages: dict[str, list[Callable[[], list[Block]]]] = {}
    for topic, page in _topics(snapshot, more or {}):
        pages.setdefault(topic, []).append(page)
    typed = "-".join(word.rstrip("=").split())
    titles = {spec.title: id for id, spec in snapshot.catalog.games.items()}
    found, _ = find_phrase([typed], _shortest(pages, typed), printed=titles)
    if found is None:
        hint = suggestion(typed, pages) or ": help alone lists the words"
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
    for spec in snapshot.catalog.families():
        yield from spec.help_topics(snapshot)
        for option in spec.options:
            for word in (option.key, *map(str, option.values if option.meanings else ())):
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
        blocks.append(Paragraph(f"This match: {option.key}={getattr(playing, option.key)}"))
    return blocks


def _game(spec: AnySpec, snapshot: Snapshot) -> list[Block]:
    info, rows = snapshot.info, []
    playing = info.setup.options if info and info.spec is spec else None
    for option in spec.options:
        value = getattr(playing, option.key, "") if option.values else ""
        rows.append((f"{option.key}={value}", option.meaning(value) or option.help))
    blocks: list[Block] = [Heading(spec.title), Paragraph(spec.help)]
    return [*blocks, Grid(("", ""), rows)] if rows else blocks


def _overview(snapshot: Snapshot, more: Mapping[str, Usage]) -> list[Block]:
    dialect = dialect_of(snapshot)
    blocks: list[Block] = [
        Heading("Entering rolls"),
        Grid(("", ""), [(strong(line), means) for line, means in dialect.entering.items()]),
        Heading("Mending a slip"),
        Grid(("", ""), [(strong(line), means) for line, means in dialect.mending.items()]),
    ]
    if snapshot.info:
        blocks += _game(snapshot.info.spec, snapshot)
    for title, commands in (("Commands", usages(snapshot)), ("On this screen", more)):
        if commands:
            rows = [(usage.form, usage.help) for usage in commands.values()]
            blocks += [Heading(title), Grid(("", ""), rows)]
    words = {"Games": list(snapshot.catalog.games)}
    for spec in snapshot.catalog.families():
        for title, own in spec.vocabulary(snapshot).items():
            words[title] = words.pop(title, []) + own
    rows = [(title, ", ".join(listed)) for title, listed in words.items()]
    return [*blocks, Heading("Words"), Grid(("", ""), rows)]
