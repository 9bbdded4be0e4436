"""Draws the fields of a form that is described as data, and reads what is chosen in them."""

from rich.text import Text
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Label, OptionList, Select

from companion.engine.display.form import Form, FormChoice, FormField
from companion.tui.input.entry_line import SafeInput


class FieldWidgets:
    """A widget for each field, with the field's key as its id."""

    def __init__(self, form: Form) -> None:
        self.form = form
        self.widgets = {field.key: _widget(field) for field in form.fields}

    def field_of(self, widget: Widget | None) -> FormField | None:
        return next((f for f in self.form.fields if self.widgets[f.key] is widget), None)

    def highlighted(self, field: FormField) -> FormChoice | None:
        widget = self.widgets[field.key]
        place = widget.highlighted if isinstance(widget, OptionList) else None
        return field.choices[place] if place is not None and place < len(field.choices) else None

    def values(self) -> dict[str, tuple[str, ...]]:
        """What the widgets show now. Ticks change only through `show`."""
        values = dict(self.form.values)
        for field in self.form.fields:
            widget = self.widgets[field.key]
            if isinstance(widget, Select | SafeInput):
                values[field.key] = (str(widget.value),)
            elif field.kind == "list" and (choice := self.highlighted(field)):
                values[field.key] = (choice.id,)
        return values

    def show(self, form: Form) -> None:
        """Bring the widgets up to date with a form that has the same keys."""
        shown, self.form = self.form, form
        for old, field in zip(shown.fields, form.fields, strict=True):
            widget, ids = self.widgets[field.key], [choice.id for choice in field.choices]
            widget.disabled = not field.enabled
            if isinstance(widget, SafeInput):
                widget.value = "".join(field.value)
            elif isinstance(widget, Select):
                if old.choices != field.choices:
                    widget.set_options(_menu_options(field))
                widget.value = field.value[0]
            elif isinstance(widget, OptionList):
                cursor = widget.highlighted or 0
                if _prompts(old) != _prompts(field):
                    widget.set_options(_prompts(field))
                if field.kind == "list" and field.value[0] in ids:
                    cursor = ids.index(field.value[0])
                widget.highlighted = min(cursor, len(ids) - 1) if ids else None


def _widget(field: FormField) -> Widget:
    if field.kind == "text":
        return SafeInput("".join(field.value), field.placeholder, id=field.key, compact=True)
    if field.kind == "menu":
        options = _menu_options(field)
        return Select(options, value=field.value[0], allow_blank=False, id=field.key, compact=True)
    # Not a SelectionList, whose ticks differ from its blanks by colour alone.
    return OptionList(*_prompts(field), id=field.key, compact=True)


def _menu_options(field: FormField) -> list[tuple[Text, str]]:
    """As `Text`, which is never markup. Unlike `Content`, a menu can find it by typing."""
    return [(Text(choice.label), choice.id) for choice in field.choices]


def _prompts(field: FormField) -> list[Content]:
    prompts, marked = [], {choice.id for choice in field.in_effect}
    for choice in field.choices:
        mark = "" if field.kind == "list" else "○ "
        if mark and choice.id in marked:
            mark = "● " if field.kind == "ticks" else f"{field.value.index(choice.id) + 1} "
        label = f"{mark}{choice.label:9} " if choice.gist else f"{mark}{choice.label}"
        prompts.append(Content.assemble(label, (choice.gist, "dim")))
    return prompts


def labelled(name: str, widget: Widget, about: str | None = None) -> Horizontal:
    remark = [] if about is None else [Label(about, classes="about", markup=False)]
    return Horizontal(Label(name, classes="name"), widget, *remark, classes="field")
