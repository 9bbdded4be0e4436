"""A match as the set-up form describes it: the entries that would start it, tried on a copy."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from companion.engine.display.form import Form, FormChoice, FormField
from companion.engine.display.log import LineKind
from companion.engine.parsing import names
from companion.engine.parsing.line_up import read_players
from companion.engine.replay.entry import Entry
from companion.engine.replay.snapshot import Snapshot
from companion.engine.replay.spec import AnySpec
from companion.engine.rules.setup import value_text
from companion.engine.views.log_lines import lines_of
from companion.language.line_up import line_up
from companion.session.group.known_characters import KnownCharacters
from companion.text import listed
from companion.tui.input.readback import Notice


class Draft(Struct, frozen=True):
    """It has `commands` only if they would be accepted, and `after` is then the result."""

    notices: Sequence[Notice]
    commands: Sequence[Entry] = ()
    after: Snapshot | None = None
    # The players who still need a character.
    unbuilt: Sequence[str] = ()


def draft(
    snapshot: Snapshot,
    spec: AnySpec,
    players: str,
    characters: KnownCharacters,
    options: Mapping[str, str],
) -> Draft:
    """Raises the refusal that the entries would meet."""
    sides = read_players(players, spec.teams, snapshot.roster)
    seated = [names.checked(name) for side in sides for name in side]
    if not seated:
        return Draft([Notice("Type the players' names, or click them.", "muted")])
    commands: list[Entry] = []
    if spec.characters:
        if unbuilt := [name for name in seated if not characters.values_of(name)]:
            advice = Notice(f"⏎ Next, pick a character for {listed(unbuilt)}.", "good")
            return Draft([advice], unbuilt=unbuilt)
        commands, snapshot = characters.entries_for(seated)
    new = line_up(spec, sides, options, snapshot, [])
    after = snapshot.after(new)
    told = lines_of(after, after.roster.name)
    warnings = [Notice("! " + line.text, "warn") for line in told if line.kind is LineKind.WARNING]
    return Draft([*warnings, Notice(f"⏎ {new.spell(snapshot)}", "good")], [*commands, new], after)


def options_form(spec: AnySpec, values: Mapping[str, object]) -> Form:
    """A field for each of a game's options, filled in with `values`."""
    usual, fields = spec.options_for([""], {}), []
    for option in spec.options:
        key, value = f"option-{option.key}", value_text(values.get(option.key, ""))
        if option.values and not isinstance(option.values, range):
            choices = tuple(FormChoice(str(v), str(v), option.meaning(v)) for v in option.values)
            chosen = (value or choices[0].id,)
            fields.append(FormField(key, option.title, "menu", choices, chosen, help=option.help))
        else:
            default = getattr(usual, option.key)
            shown = "auto" if default in ("", 1) else str(default or "none")
            fields.append(FormField(key, option.title, "text", (), (value,), 1, option.help, shown))
    return Form(tuple(fields), spec.title, "")
