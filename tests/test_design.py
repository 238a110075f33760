import ast
import sys
from collections import defaultdict
from graphlib import TopologicalSorter

import pytest

from tests.support.cli import ROOT

LAYERS = ["utils", "agents", "core", "features", "cli"]


def modules(layer):
    return [(path, ast.parse(path.read_text("utf-8"))) for path in sorted((ROOT / layer).rglob("*.py"))]


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            yield "." * node.level + (node.module or "")
        elif isinstance(node, ast.Import):
            yield from (f"import {alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_one_way_and_can_be_prefixed_for_the_wheel(layer):
    banned = {"", "self_improve", *LAYERS[LAYERS.index(layer) + 1 :], *(f"import {name}" for name in LAYERS)}
    found = [(path, name) for path, tree in modules(layer) for name in imports(tree)]
    assert found and not [(path, name) for path, name in found if name.split(".")[0] in banned]


@pytest.mark.parametrize("depth", [2, None], ids=["packages", "modules"])
def test_nothing_imports_itself_by_way_of_others(depth):
    needs = defaultdict(set)
    for path, tree in (module for layer in LAYERS for module in modules(layer)):
        name = path.relative_to(ROOT).with_suffix("").parts[:depth]
        needs[name] |= {tuple(imported.split("."))[:depth] for imported in imports(tree)} - {name}
    assert len(list(TopologicalSorter(needs).static_order())) > 50  # a cycle raises CycleError


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_only_the_command_line_prints(layer):
    printers = [
        path for path, tree in modules(layer) for node in ast.walk(tree) if getattr(node, "id", "") == "print"
    ]
    assert not printers


@pytest.mark.parametrize("layer", LAYERS)
def test_other_packages_are_imported_only_when_used(layer):
    for path, tree in modules(layer):
        top = ast.Module([node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)], [])
        packages = {name.removeprefix("import ").split(".")[0] for name in imports(top)}
        assert packages <= {*sys.stdlib_module_names, *LAYERS}, path
