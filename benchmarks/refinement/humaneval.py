"""HumanEval: write a Python function. The loop runs the `shown` asserts, and the judge the `hidden` ones too.

Each line has `stub` (a signature with its docstring), `shown` and `hidden`.
The model's code runs in a scratch folder with a time limit, which is no sandbox.
"""

from __future__ import annotations

import ast
import subprocess
import sys
import tempfile
from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Any

from agents.critic_agent import CriticAgent
from features.compare.arms import ArmAnswer, Turn
from features.compare.judges import Hearing, Judgment, Mark
from features.compare.refinement import REFINEMENT

SETTINGS: dict[str, Any] = {"critic": "rule", "iterations": 2, "temperature": 0.6, "max_tokens": 350}
TIME_LIMIT = 10  # seconds
LONGEST_FAILURE = 300  # characters


def row_of(line: dict[str, Any]) -> dict[str, Any]:
    """The docstring goes in as prose, since a small model would spend its reply on copying it."""
    *before, function = ast.parse(line["stub"]).body
    assert isinstance(function, ast.FunctionDef)
    description = ast.get_docstring(function) or ast.unparse(function)
    function.body = [ast.Expr(ast.Constant(...))]
    outline = "\n".join(map(ast.unparse, [*before, function]))
    prompt = f"Write this Python function.\n\n```python\n{outline}\n```\n\n{description}"
    return {"prompt": prompt} | {name: line[name] for name in ("stub", "shown", "hidden")}


def failure_of(test: str, stub: str, code: str) -> str:
    """What goes wrong when this assert is run, or "" if nothing does. The stub supplies the imports."""
    program = f"{stub}\n\n{code}\n\n{_with_actual_value(test)}\nprint('passed the test')"
    with tempfile.TemporaryDirectory() as folder:
        try:
            ran = subprocess.run(
                [sys.executable, "-I", "-S", "-"],
                input=program.encode(),
                capture_output=True,
                cwd=folder,
                env={},
                timeout=TIME_LIMIT,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return f"{test} does not finish."
    if ran.stdout.strip().endswith(b"passed the test"):
        return ""
    error = ran.stderr.decode(errors="replace").strip().rpartition("\n")[2].removeprefix("AssertionError: ")
    return f"{test} fails: {error[:LONGEST_FAILURE]}"


def _with_actual_value(test: str) -> str:
    """So that a failure says what was returned, as pytest would."""
    match ast.parse(test).body:
        case [ast.Assert(ast.Compare(left=ast.Call() as call) as comparison)]:
            return f"assert {ast.unparse(comparison)}, 'it returns ' + repr({ast.unparse(call)})"
    return test


def with_the_shown_tests(answer: Callable[[Turn], ArmAnswer], turn: Turn) -> ArmAnswer:
    """The arm, with a loop whose check is this row's shown asserts."""
    stub, tests = turn.row.get("stub"), turn.row.get("shown")

    def shown_tests(code: str) -> tuple[float, str]:
        failures = [failure for test in tests if (failure := failure_of(test, stub, code))]
        return 1 - len(failures) / len(tests), "\n".join(failures[:1])

    bench = copy(turn.bench)
    bench.loop = copy(bench.loop)
    bench.loop.critic = CriticAgent(checks=[shown_tests])
    return answer(turn._replace(bench=bench))


def judge(hearing: Hearing) -> Judgment:
    stub, shown, hidden = map(hearing.row.get, ("stub", "shown", "hidden"))
    marks = []
    for code in hearing.texts:
        passes_shown = not any(failure_of(test, stub, code) for test in shown)
        passes_all = passes_shown and not failure_of("\n".join(hidden), stub, code)
        marks.append(Mark(float(passes_all), (("passes the shown asserts", float(passes_shown)),)))
    return Judgment("shown and hidden asserts", marks)


EXPERIMENT = REFINEMENT._replace(
    arms=tuple(arm._replace(answer=partial(with_the_shown_tests, arm.answer)) for arm in REFINEMENT.arms)
)
