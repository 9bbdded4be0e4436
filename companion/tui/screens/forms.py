"""The labelled field that the forms share."""

from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Label


def field(name: str, widget: Widget, about: str | None = None) -> Horizontal:
    remark = [] if about is None else [Label(about, classes="about", markup=False)]
    return Horizontal(Label(name, classes="name"), widget, *remark, classes="field")
