"""A companion's profile is a folder of data: companion.toml, and optionally prompts and a template."""

from pathlib import Path
from typing import Any, NamedTuple

from agents.checklist import ChecklistItem
from agents.critic.rubric import require_amount, require_known
from utils.errors import InputError
from utils.files import read_text, read_toml

BUILT_IN = Path(__file__).parent.parent / "agents" / "companions"
LOOP_SETTINGS = ("iterations", "min_iterations", "threshold", "similarity")


class Profile(NamedTuple):
    description: str = ""
    loop: tuple[tuple[str, float], ...] = ()  # some of LOOP_SETTINGS
    weights: tuple[tuple[str, float], ...] = ()
    checklist: tuple[ChecklistItem, ...] = ()
    template: str = ""
    prompts: Path | None = None


def built_in_companions() -> list[str]:
    return sorted(path.parent.name for path in BUILT_IN.glob("*/companion.toml"))


def load_profile(companion: str | Path) -> Profile:
    """By the name of a built-in companion, or the path of a folder or of its TOML file."""
    names = built_in_companions()
    path = BUILT_IN / str(companion).lower() if str(companion).lower() in names else Path(companion)
    if not path.exists():
        raise InputError(
            f"There is no companion '{companion}'.", f"Use a path, or one of: {', '.join(names)}."
        )
    file = path / "companion.toml" if path.is_dir() else path
    data = read_toml(file, "companion file")
    try:
        return _profile(data, file.parent)
    except InputError as error:
        raise InputError(f"{file}: {error.cause}", error.remedy) from None


def _profile(data: dict[str, Any], folder: Path) -> Profile:
    for key in data:
        require_known(key, ("description", *LOOP_SETTINGS, "weights", "checklist"), "setting")
    weights, checklist = data.get("weights", {}), data.get("checklist", [])
    if not isinstance(weights, dict) or not isinstance(checklist, list):
        raise InputError("Weights belong under [weights], and each checklist item under [[checklist]].")
    template, prompts = folder / "template.md", folder / "prompts"
    return Profile(
        str(data.get("description", "")),
        tuple((name, data[name]) for name in LOOP_SETTINGS if name in data),
        tuple((name, require_amount(weight, f"The weight of {name}")) for name, weight in weights.items()),
        tuple(map(_checklist_item, checklist)),
        read_text(template, "template").strip() if template.is_file() else "",
        prompts if prompts.is_dir() else None,
    )


def _checklist_item(entry: object) -> ChecklistItem:
    fields = entry if isinstance(entry, dict) else {"question": entry}
    for key in fields:
        require_known(key, ChecklistItem._fields, "checklist setting")
    question, words = fields.get("question"), fields.get("words", [])
    if not isinstance(question, str) or not isinstance(words, list):
        raise InputError('A checklist item needs question = "..." and may have words = ["...", "..."].')
    return ChecklistItem(question, tuple(map(str, words)))
