"""A form as data, which a game describes and any front end can draw."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

# What has been filled in: by each field's key, the ids that are chosen, or the one text typed.
Values = Mapping[str, tuple[str, ...]]


class FormChoice(Struct, frozen=True):
    id: str
    label: str
    # What it does: in a few words beside the label, and in full sentences.
    gist: str = ""
    help: tuple[str, ...] = ()
    # Why to think twice before choosing it.
    warning: str = ""


class FormField(Struct, frozen=True):
    key: str
    label: str
    # A `menu` and a `list` take one choice. `ticks` take up to `most`, and so does an `order`.
    kind: Literal["text", "menu", "list", "ticks", "order"]
    choices: tuple[FormChoice, ...]
    value: tuple[str, ...]
    most: int = 1
    help: str = ""
    # What a text field means while it is empty.
    placeholder: str = ""
    # False if the other fields leave nothing to choose here.
    enabled: bool = True
    # True if the other fields bring every choice with them. The value is kept for when they do not.
    all_given: bool = False
    # True if a player may not set it from their own phone.
    for_gm: bool = False

    @property
    def in_effect(self) -> tuple[FormChoice, ...]:
        return tuple(one for one in self.choices if self.all_given or one.id in self.value)

    def toggled(self, id: str) -> tuple[str, ...]:
        """The value with a choice taken out or added. One too many takes the first one's place."""
        others = tuple(chosen for chosen in self.value if chosen != id)
        return others if id in self.value else (*others, id)[-self.most :]


class Form(Struct, frozen=True):
    """The fields as they stand for some values, and what those values make."""

    fields: tuple[FormField, ...]
    # In a few words, such as "Elf Ranger", and in a line.
    title: str
    summary: str

    @property
    def values(self) -> Values:
        return {field.key: field.value for field in self.fields}
