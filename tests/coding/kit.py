"""Throwaway repositories, a scripted team of models, and the small programs that stand in for agents."""

import os
import re
import shlex
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from features.coding.options import Models, Options
from features.coding.overview import overview_of
from features.coding.project import Project
from tests.support.scripted import scripted_model

PYTHON = f"{shlex.quote(sys.executable)} -S"
STAND_IN = f"{PYTHON} {shlex.quote(str(Path(__file__).with_name('stand_in.py')))}"
WORKER = f"{STAND_IN} worker"
WITH_STAND_INS = ("--worker-command", WORKER, "--model", f"command:{STAND_IN} model")

SOLVE = {"action": "solve"}
FINISH = {"action": "finish", "message": "All done."}
ACCEPT = {"verdict": "accept", "reason": "Fine."}


def git(*arguments, cwd="."):
    done = subprocess.run(["git", *map(str, arguments)], cwd=cwd, capture_output=True, text=True, check=True)
    return done.stdout.strip()


def commit(files, cwd="."):
    for name, text in files.items():
        Path(cwd, name).parent.mkdir(parents=True, exist_ok=True)
        Path(cwd, name).write_bytes(text if isinstance(text, bytes) else text.encode())
    git("add", "--all", cwd=cwd)
    git("commit", "--quiet", "--message", "Add files", cwd=cwd)
    return git("rev-parse", "HEAD", cwd=cwd)


def on_branch(overview, name):
    return git("show", f"{overview.run.branch}:{name}")


def spawn(**domains):
    """Each child's task is its name."""
    children = [{"name": name, "task": name, "domain": domain.split()} for name, domain in domains.items()]
    return {"action": "spawn", "message": "It splits well.", "children": children}


def route(name, task):
    return {"action": "route", "children": [{"name": name, "task": task}]}


def revise(reason):
    return {"verdict": "revise", "reason": reason}


def use(tool, **arguments):
    return {"action": {"tool": tool, **arguments}}


def writes(name, text, **notes):
    return [use("write", path=name, text=text), use("finish", summary=f"Wrote {name}.", **notes)]


class Team:
    """Replies by role and task. Where the script is silent, nodes solve or finish, and reviews accept."""

    def __init__(self, plans=None, work=None, reviews=None, **options):
        self._scripts = {"planner": plans or {}, "worker": work or {}, "reviewer": reviews or {}}
        self.asked = []
        self.models = Models(scripted_model(self._answer, **options), scripted_model(self._answer, **options))

    def prompts(self, role, task):
        return [prompt for *who, prompt in self.asked if who == [role, task]]

    def _answer(self, request):
        fields = request.schema["properties"]
        role = "reviewer" if "verdict" in fields else "worker" if list(fields) == ["action"] else "planner"
        task = re.search(r"<task>\n(.*)", request.prompt)[1]
        self.asked.append((role, task, request.prompt))
        if script := self._scripts[role].get(task):
            answer = script.pop(0)
            return answer() if callable(answer) else answer
        if role == "planner":
            return SOLVE if "solve" in fields["action"]["enum"] else FINISH
        return ACCEPT if role == "reviewer" else use("finish", summary="Nothing to do.")


def carry_out(team, task="goal", **options):
    with closing(Project(Path.cwd())) as project:
        run = project.start("run", Options(**options), task)
        project.carry_on(run, team.models)
        return overview_of(project, run.id)


def resume(team, **changes):
    with closing(Project(Path.cwd())) as project:
        run = project.store.run(None)
        project.carry_on(run._replace(options=run.options._replace(**changes)), team.models)
        return overview_of(project, run.id)


def states(overview):
    return {node.id.partition(".")[2] or "root": node.state for node in overview.nodes}


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def is_alive(pid):
    listing = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return bool(listing.strip()) and not listing.strip().startswith("Z")


def logged(kind):
    """What the stand-ins have done so far: the rest of each line of that kind."""
    lines = Path(os.environ["STAND_IN_LOG"]).read_text().splitlines()
    return [line.partition(" ")[2] for line in lines if line.startswith(f"{kind} ")]
