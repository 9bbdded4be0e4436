"""What the import contracts cannot say about the shape of the source."""

import ast
import re
from collections import Counter
from pathlib import Path

import grimp
import pytest

from companion.engine.replay.entry import PlayerId, PlayerName
from companion.games import CATALOG

ROOT = Path(__file__).parent.parent
PACKAGES = ("companion", "events")
MODULES = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
CLASSES = [
    node
    for path in MODULES
    for node in ast.parse(path.read_text("utf-8")).body
    if isinstance(node, ast.ClassDef)
]


def test_no_import_cycle_has_more_than_four_files():
    """Imports for types and imports inside functions count too."""
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    needs = {module: graph.find_upstream_modules(module) for module in graph.modules}
    cycles = {
        frozenset({module, *(other for other in needed if module in needs[other])})
        for module, needed in needs.items()
    }
    assert [sorted(cycle) for cycle in cycles if len(cycle) > 4] == []


def test_no_folder_holds_more_than_twenty_modules():
    sizes = Counter(path.parent for path in MODULES)
    assert {folder.name: size for folder, size in sizes.items() if size > 20} == {}


def test_no_class_name_has_two_meanings():
    names = Counter(node.name for node in CLASSES if not node.name.startswith("_"))
    assert [name for name, uses in names.items() if uses > 1] == []


def test_a_record_is_a_pydantic_model_or_a_struct():
    others = [
        node.name
        for node in CLASSES
        if "NamedTuple" in map(ast.unparse, node.bases)
        or any("dataclass" in ast.unparse(decorator) for decorator in node.decorator_list)
    ]
    assert others == []


@pytest.mark.parametrize("entry", CATALOG.commands(), ids=lambda entry: entry.__name__)
def test_a_command_that_names_players_holds_them_in_player_fields(entry):
    """Otherwise a correction that respells a name would set the entry aside."""
    marks = {PlayerId.__metadata__[-1], PlayerName.__metadata__[-1]}
    fields = [f for f in entry.model_fields.values() if any(mark in f.metadata for mark in marks)]
    names = re.findall(r"\bNAME\b", entry.usage.form.split("|")[0])
    assert len(fields) >= len(names) or "restated" in vars(entry)
