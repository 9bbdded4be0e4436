"""The page's scripts read only what the server's model sends."""

from importlib.resources import files

import esprima
import pytest
from msgspec import inspect

from companion.web import model

SCRIPTS = [f for f in (files("companion.web") / "static").iterdir() if f.name.endswith(".js")]
# What the scripts call each part of the view. Other parts are reached through these.
VARIABLES = {
    "view": model.TableView,
    "latest": model.TableView | model.GoneView,
    "play": model.DeviceView,
    "ask": model.AskView,
    "roll": model.RollView,
    "undo": model.UndoView,
    "step": model.RoutineView,
    "line": model.LineView,
}


def fields(*kinds):
    """The type of each field, by name, of those of `kinds` that are records."""
    plain = [part for kind in kinds for part in getattr(kind, "types", [kind])]
    return {field.name: field.type for kind in plain for field in getattr(kind, "fields", ())}


def variables():
    named = {
        name: [inspect.type_info(part) for part in getattr(kind, "__args__", [kind])]
        for name, kind in VARIABLES.items()
    }
    table = fields(*named["view"])
    seat = table["seats"].item_type
    sheet = fields(seat)["sheets"].item_type
    return named | {
        "seat": [seat],
        "offer": [table["offers"].item_type],
        "player": [sheet, fields(seat)["members"].item_type],
        "skill": [fields(sheet)["skills"].item_type],
    }


def unknown_fields(source):
    known, unknown = variables(), []

    def fields_of(node):
        if node.type == "Identifier":
            return fields(*known.get(node.name, ()))
        if node.type == "MemberExpression" and not node.computed:
            name, owner = node.property.name, fields_of(node.object)
            return fields(owner.get(name)) if owner else fields(*known.get(name, ()))
        return {}

    def check(node, _):
        if node.type == "MemberExpression" and not node.computed:
            owner, names = fields_of(node.object), [node.property.name]
        elif node.type == "VariableDeclarator" and node.id.type == "ObjectPattern":
            owner, names = fields_of(node.init), [part.key.name for part in node.id.properties]
        else:
            return
        unknown.extend(name for name in names if owner and name not in owner)

    esprima.parseModule(source, delegate=check)
    return unknown


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.name)
def test_a_script_reads_only_fields_of_the_model(script):
    assert unknown_fields(script.read_text("utf-8")) == []


def test_a_field_that_is_not_sent_is_noticed():
    source = "view.play.undo.nmber; const { mine, yours } = view.play; choice.ask.late; seat.name"
    assert unknown_fields(source) == ["nmber", "yours", "late"]
