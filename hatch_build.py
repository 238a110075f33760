"""Give the wheel one top-level name. A top-level `agents` would overwrite OpenAI's Agents SDK."""

from __future__ import annotations

import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGES = ("cli", "features", "core", "agents", "utils")
OWN_IMPORT = re.compile(rf"^(\s*from )((?:{'|'.join(PACKAGES)})(?:\.\w+)* import )", re.MULTILINE)


class NestUnderOneName(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            build_data["force_include_editable"] = {self._path_file(): "self_improve.pth"}
            return
        self._staging = tempfile.TemporaryDirectory()
        root, package = Path(self.root), Path(self._staging.name)
        for folder in (*PACKAGES, "samples"):
            shutil.copytree(root / folder, package / folder, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(root / "self_improve.py", package / "__init__.py")
        (package / "py.typed").touch()
        for module in package.rglob("*.py"):
            source = module.read_text(encoding="utf-8")
            module.write_text(OWN_IMPORT.sub(r"\1self_improve.\2", source), encoding="utf-8")
        build_data["force_include"][str(package)] = "self_improve"

    def _path_file(self) -> str:
        """An editable install uses the checkout as it is."""
        self._staging = tempfile.TemporaryDirectory()
        path_file = Path(self._staging.name, "self_improve.pth")
        path_file.write_text(self.root, encoding="utf-8")
        return str(path_file)
