"""The students' pyproject.toml, made from the course's own."""

import json
import re
import tomllib
from typing import Any

from svm_course.layout import ROOT

FIELDS = [
    "name",
    "version",
    "description",
    "license",
    "requires-python",
    "dependencies",
]


def our_pyproject() -> dict[str, Any]:
    return tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def our_packages() -> list[tuple[str, str]]:
    """Each package of the course, with its folder."""
    settings = our_pyproject()["tool"]["setuptools"]

    def folder_of(package: str) -> str:
        for name, folder in settings["package-dir"].items():
            package = package.replace(name, folder)
        return package.replace(".", "/")

    return [(package, folder_of(package)) for package in settings["packages"]]


def data_by_package(names: list[str]) -> dict[str, list[str]]:
    """The packages that hold any of these files, each with those that are not code."""
    packages = sorted(our_packages(), key=lambda pair: len(pair[1]), reverse=True)
    data: dict[str, list[str]] = {}
    for name in sorted(names):
        for package, folder in packages:  # the innermost comes first
            if name.startswith(f"{folder}/"):
                data.setdefault(package, [])
                inside = name.removeprefix(f"{folder}/")
                if "/" in inside or not inside.endswith(".py"):
                    data[package].append(inside)
                break
    return data


def table(heading: str, entries: dict[str, Any]) -> str:
    """A table in TOML, which writes strings, lists and booleans as JSON does."""
    lines = [f"[{heading}]"]
    for key, value in entries.items():
        is_bare = re.fullmatch(r"[A-Za-z0-9_-]+", key)
        written_key = key if is_bare else json.dumps(key, ensure_ascii=False)
        written_value = json.dumps(value, indent=4, ensure_ascii=False)
        lines.append(f"{written_key} = {written_value}")
    return "\n".join(lines) + "\n"


def students_pyproject(names: list[str]) -> str:
    """What pip needs to install these files.

    It names each notebook, so that a stray one stays out of a wheel.
    """
    ours = our_pyproject()
    data = data_by_package(names)
    tables = {
        "build-system": ours["build-system"],
        "project": {field: ours["project"][field] for field in FIELDS},
        "project.scripts": ours["project"]["scripts"],
        "tool.setuptools": {"packages": list(data), "include-package-data": False},
        "tool.setuptools.package-dir": ours["tool"]["setuptools"]["package-dir"],
        "tool.setuptools.package-data": data,
    }
    return "\n".join(table(heading, entries) for heading, entries in tables.items())
