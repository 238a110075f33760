"""The prompts of API mode are text files, read afresh on every use."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from utils.errors import InputError
from utils.files import read_text

BUILT_IN = Path(__file__).parent / "prompts"
SHARED = ("protocol", "decomposition")  # any other prompt may take these in

_WITH_INSTRUCTIONS = {
    "generator_system": "\n\n{instructions}",
    "protocol": "\n\nThe answer must follow these instructions:\n{instructions}",
    "improver_system": "\n\nThe revised text must follow these instructions:\n{instructions}",
    "critic_system": "\n\nThe writer had these instructions. Hold the draft to them:\n{instructions}",
}
_VARIABLE = re.compile(r"\{([A-Za-z_]\w*)\}")
_PARAGRAPH_BREAK = re.compile(r"\n[ \t]*\n")


class Prompts:
    """A file in one of `folders` overrides the built-in file of that name. Earlier folders win."""

    def __init__(self, folders: Iterable[str | Path] = (), instructions: str = "") -> None:
        """`instructions` are an application's own system prompt."""
        self._instructions = instructions.strip()
        self._folders = [*map(Path, folders), BUILT_IN]
        for folder in self._folders[:-1]:
            if not folder.is_dir():
                raise InputError(f"The prompts folder {folder} does not exist.", "Check the path.")
            for name, path in _files_in(folder).items():
                if name not in self.names():
                    raise InputError(
                        f"{path} overrides no prompt.", f"The names are: {', '.join(self.names())}."
                    )
                self.template(name)

    @staticmethod
    def names() -> list[str]:
        return sorted(_files_in(BUILT_IN))

    def template(self, name: str) -> str:
        """An override may use the variables that the built-in file uses, and the shared ones."""
        path = next(files[name] for files in map(_files_in, self._folders) if name in files)
        text = read_text(path, "prompt file").strip()
        known = set(_VARIABLE.findall(read_text(BUILT_IN / f"{name}.txt")))
        known.update(() if name in SHARED else SHARED)
        if unknown := set(_VARIABLE.findall(text)) - known:
            usable = ", ".join(f"{{{variable}}}" for variable in sorted(known)) or "none"
            raise InputError(
                f"{path} uses the unknown variable {{{min(unknown)}}}.", f"It can use: {usable}."
            )
        return text

    def render(self, name: str, /, **values: str) -> str:
        """Values go in once, so braces in them stay text. A paragraph that comes out empty is left out."""
        template = self.template(name) + (_WITH_INSTRUCTIONS.get(name, "") if self._instructions else "")
        values |= {shared: self.template(shared) for shared in SHARED if f"{{{shared}}}" in template}
        values.setdefault("instructions", self._instructions)
        paragraphs = _PARAGRAPH_BREAK.split(template)
        filled = (_VARIABLE.sub(lambda match: values[match[1]], paragraph) for paragraph in paragraphs)
        return "\n\n".join(paragraph for paragraph in filled if paragraph.strip())


def _files_in(folder: Path) -> dict[str, Path]:
    return {path.stem.lower(): path for path in folder.iterdir() if path.suffix.lower() == ".txt"}
