"""Recorded runs of a real model, which a class can watch with no key. Each is a history file."""

from pathlib import Path

from core.history_reading import read_history

FOLDER = Path(__file__).parent


def shipped() -> dict[str, str]:
    """The name and the title of each."""
    return {path.stem: read_history(path)["details"]["title"] for path in sorted(FOLDER.glob("*.json"))}


def path_of(name: str) -> Path:
    return FOLDER / f"{name}.json"
