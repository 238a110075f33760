"""Describe a workflow in the files that Claude Code and Cursor read."""

from __future__ import annotations

from pathlib import Path

from agents.prompt_files import Prompts
from features.home import inside
from features.workflow.definition import Workflow
from utils.errors import InputError
from utils.files import read_text, write_atomically

PREFIX = "self-improve"
WHEN_TO_DRIVE = "Use when asked to carry on with the self-improve workflow of this repository."


def export(workflow: Workflow, tool: str, program: str, *, replace: bool = False) -> list[Path]:
    """Writes every file or none. `program` is the command that starts this program."""
    made = _for_claude_code(workflow, program) if tool == "claude-code" else _for_cursor(workflow, program)
    files = {inside(Path(), name): text for name, text in made.items()}
    in_the_way = [] if replace else [p for p, text in files.items() if p.exists() and read_text(p) != text]
    if in_the_way:
        raise InputError(
            f"Exporting would change {', '.join(map(str, in_the_way))}.", "Add --force to write over that."
        )
    for path, text in files.items():
        write_atomically(path, text)
    return list(files)


def _for_claude_code(workflow: Workflow, program: str) -> dict[str, str]:
    """A skill can run commands as it loads, so no text from the workflow file goes into it."""
    skill = {"name": f"{PREFIX}-workflow", "description": WHEN_TO_DRIVE, "disable-model-invocation": "true"}
    files = {f".claude/skills/{PREFIX}-workflow/SKILL.md": _page(skill, _driver(program, "subagent"))}
    for name, when, body in _roles(workflow, program):
        files[f".claude/agents/{name}.md"] = _page({"name": name, "description": when}, body)
    return files


def _for_cursor(workflow: Workflow, program: str) -> dict[str, str]:
    """A rule with a description and no globs is one that the agent loads when it fits."""
    rules = [(f"{PREFIX}-workflow", WHEN_TO_DRIVE, _driver(program, "rule")), *_roles(workflow, program)]
    return {
        f".cursor/rules/{name}.mdc": _page({"description": when, "alwaysApply": "false"}, body)
        for name, when, body in rules
    }


def _driver(program: str, helper: str) -> str:
    return Prompts().render("workflow_export_driver", program=program, helper=helper)


def _roles(workflow: Workflow, program: str) -> list[tuple[str, str, str]]:
    """For each role: its name in the tool, when to use it, and its instructions."""
    return [
        (
            f"{PREFIX}-role-{role.name.replace('_', '-')}",
            f"Use when the active role of the self-improve workflow is {role.name}.",
            Prompts().render("workflow_export_role", program=program, role_prompt=role.prompt.strip()),
        )
        for role in workflow.roles.values()
    ]


def _page(front_matter: dict[str, str], body: str) -> str:
    fields = "".join(f"{key}: {value}\n" for key, value in front_matter.items())
    return f"---\n{fields}---\n\n{body}\n"
