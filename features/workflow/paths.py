"""Where a workflow keeps its files."""

from features.home import HOME

WORKFLOW = HOME / "workflow"
HISTORY = HOME / "history"

DEFINITION = "workflow.toml"
STATE = "state.json"
TASK = "task.md"
ROUNDS = "rounds"
