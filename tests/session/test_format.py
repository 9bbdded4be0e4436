"""What is stored changes only with the format's number, and is flushed to disk."""

import json
from pathlib import Path

from companion.games import CATALOG
from events import schema, store
from events.corrections import Correction, Resumed
from events.timeline import Redone, Undone

RECORDED = Path(__file__).with_name("stored_fields.json")


def field_paths(part, definitions, within=()):
    """Each field in a JSON schema, nested ones as `answers.player`."""
    name = part.get("$ref", "").rpartition("/")[2]
    if name and name not in within:
        yield from field_paths(definitions[name], definitions, (*within, name))
    for field, inner in part.get("properties", {}).items():
        yield field
        yield from (f"{field}.{path}" for path in field_paths(inner, definitions, within))
    for key in ("anyOf", "oneOf", "prefixItems", "items", "additionalProperties"):
        value = part.get(key)
        for inner in value if isinstance(value, list) else [value]:
            if isinstance(inner, dict):
                yield from field_paths(inner, definitions, within)


def stored_fields():
    found = {}
    for event in (*CATALOG.entry_types(), Undone, Redone, Correction, Resumed):
        whole = event.model_json_schema()
        paths = field_paths(whole, whole.get("$defs", {}))
        found.setdefault(event.model_fields["type"].default, set()).update(paths)
    return {kind: " ".join(sorted(paths)) for kind, paths in sorted(found.items())}


def test_the_stored_kinds_and_fields_are_those_of_this_format(tmp_path):
    now, draft = {"format": schema.FORMAT, "events": stored_fields()}, tmp_path / RECORDED.name
    draft.write_text(json.dumps(now, indent=2) + "\n")
    assert now == json.loads(RECORDED.read_text()), (
        "What is stored has changed, and an older release would take it for damage. If the format "
        f"in {RECORDED.name} has been released, raise events.schema.FORMAT, add its step to "
        "MIGRATIONS and freeze a session with tests/freeze.py. Never remove or rename what a "
        f"release has stored. Then, released or not, copy {draft} over {RECORDED}"
    )


def test_an_entry_is_written_with_every_flush_on(gm, monkeypatch):
    settings, insert = [], store._insert

    def watched(db, records):
        names = ("synchronous", "journal_mode")
        settings.append([db.execute(f"PRAGMA {name}").fetchone()[0] for name in names])
        insert(db, records)

    monkeypatch.setattr(store, "_insert", watched)
    gm("new well Ann Bob", "111")
    extra = 3
    assert settings == [[extra, "delete"]] * 2
