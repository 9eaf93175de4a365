"""Imports run one way."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter

from svm_course.layout import CHECKS, QUESTIONS, ROOT

PACKAGES = [ROOT / name for name in ("svm_solver", "svm_widgets", "helpers")]
PACKAGES += [CHECKS, QUESTIONS, ROOT / "svm_course"]  # each may use those before it
MODULES = {
    ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    ): path
    for package in PACKAGES
    for path in package.rglob("*.py")
    if path.stem.isidentifier()
}


def imports_of(module):
    """The course's modules that it imports, at its top or within a function."""
    for node in ast.walk(ast.parse(MODULES[module].read_bytes())):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names if each.name in MODULES)
        elif isinstance(node, ast.ImportFrom) and node.module in MODULES:
            inner = (f"{node.module}.{each.name}" for each in node.names)
            yield from (name if name in MODULES else node.module for name in inner)


def test_no_module_imports_in_a_circle():
    TopologicalSorter({name: set(imports_of(name)) for name in MODULES}).prepare()


def test_a_package_imports_only_those_below_it():
    rank = [package.name for package in PACKAGES].index
    for module in MODULES:
        for imported in imports_of(module):
            assert rank(imported.split(".")[0]) <= rank(module.split(".")[0]), module


def test_no_folder_of_svm_course_imports_in_a_circle():
    def part_of(module):
        path = MODULES[module]
        return path if path.parent.name in ("svm_course", "teacher") else path.parent

    parts = defaultdict(set)
    for module in filter(lambda name: name.startswith("svm_course"), MODULES):
        parts[part_of(module)] |= set(map(part_of, imports_of(module))) - {
            part_of(module)
        }
    TopologicalSorter(parts).prepare()
