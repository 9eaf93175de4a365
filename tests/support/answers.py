"""Try an answer to an exercise, without running the rest of its lesson."""

import __future__

import ast
import contextlib
import io
from functools import cache
from importlib import import_module

from checks.judge import verdict

from tests.support.lessons import code_cells, tagged, tasks

TASKS = tasks()
DEFINITIONS = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef
LAZY_ANNOTATIONS = __future__.annotations.compiler_flag


def exercise_called(name):
    number, _, attribute = name.partition(".")
    return getattr(import_module(f"checks.lesson{number}"), attribute)


EXERCISES = {name: exercise_called(name) for name in TASKS}
IN_CODE = [name for name, exercise in EXERCISES.items() if exercise.cases]
TYPED = [name for name in EXERCISES if name not in IN_CODE]


@cache
def definitions(number):
    """The lesson's imports, functions and classes."""
    namespace = {"__name__": "__main__"}
    for cell in code_cells(number):
        if not tagged(cell, "exercise"):
            statements = ast.parse(cell.source).body
            kept = [node for node in statements if isinstance(node, DEFINITIONS)]
            module = ast.Module(kept, [])
            exec(compile(module, "lesson", "exec", LAZY_ANNOTATIONS), namespace)
    return namespace


def answer_from(name, code):
    """What the exercise's cell gives to `check`, with `code` in place of the stub."""
    task = TASKS[name]
    namespace = definitions(task.number) | {"check": lambda _, answer: answer}
    with contextlib.redirect_stdout(io.StringIO()):
        exec(code, namespace)
    return eval(task.stub.splitlines()[-1], namespace)


def said_to_code(name, code):
    return verdict(EXERCISES[name], answer_from(name, code))


def said_to(name, expression):
    """The verdict on an answer: a value, or what the stub's function returns."""
    stub = ast.parse(TASKS[name].stub)
    if name in TYPED:
        return verdict(EXERCISES[name], eval(expression, definitions(name[:2])))
    (function,) = [node for node in stub.body if isinstance(node, ast.FunctionDef)]
    function.body = ast.parse(f"return {expression}").body
    return said_to_code(name, ast.unparse(function))
