"""What the built-in worker can do. Every path is confined to its worktree."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import Any

from features.coding.git import GitError, names
from features.coding.options import Options
from features.coding.wording import clipped, describe_tests, file_list
from features.coding.worktree import Worktree
from utils.encoding import Encoding, decode
from utils.errors import InputError
from utils.files import make_folder, read_bytes

LINES_PER_READ = 300
MOST_MATCHES = 60
LONGEST_MATCH = 240
LONGEST_RESULT = 16_000
MAX_FILE_BYTES = 2_000_000

ARGUMENTS: dict[str, dict[str, type]] = {
    "list": {"path": str},
    "search": {"text": str},
    "read": {"path": str, "line": int},
    "write": {"path": str, "text": str},
    "replace": {"path": str, "old": str, "new": str},
    "delete": {"path": str},
    "test": {},
}


class Tools:
    def __init__(self, worktree: Worktree, options: Options) -> None:
        self._worktree = worktree
        self._options = options

    def use(self, tool: str, arguments: dict[str, Any]) -> str:
        """A mistake is an answer like any other, so that the model can try again."""
        method: Callable[..., str] = getattr(self, f"_{tool}")
        try:
            result = method(**arguments)
        except OSError as error:
            result = f"Error: {error.strerror}."
        except (ValueError, GitError) as error:
            result = f"Error: {error}"
        return clipped(result.replace(f"{self._worktree.path}{os.sep}", ""), LONGEST_RESULT)

    def _list(self, path: str) -> str:
        listing = (
            "ls-files",
            "-z",
            "--cached",
            "--others",
            "--exclude-standard",
            "--",
            str(self._inside(path)),
        )
        found = names(self._worktree.git(*listing))
        return file_list([name for name in found if os.path.lexists(self._worktree.path / name)])

    def _search(self, text: str) -> str:
        search = ("grep", "--untracked", "--no-color", "-nIiF", "-e", text)
        lines = self._worktree.git(*search, fine=(0, 1)).splitlines()
        more = [f"[and {len(lines) - MOST_MATCHES:,} more]"] if len(lines) > MOST_MATCHES else []
        return "\n".join([line[:LONGEST_MATCH] for line in lines[:MOST_MATCHES]] + more) or "No match."

    def _read(self, path: str, line: int) -> str:
        lines, first = self._text(path)[0].removesuffix("\n").split("\n"), max(line, 1)
        if first > len(lines):
            raise InputError(f"{path} ends at line {len(lines)}.")
        shown = lines[first - 1 : first - 1 + LINES_PER_READ]
        return "\n".join([f"[lines {first} to {first + len(shown) - 1} of {len(lines)}]", *shown])

    def _write(self, path: str, text: str) -> str:
        target = self._inside(path)
        encoding = self._text(path)[1] if target.exists() else Encoding()
        make_folder(target.parent)
        target.write_bytes(encoding.encode(text))
        return f"Wrote {path}."

    def _replace(self, path: str, old: str, new: str) -> str:
        text = self._text(path)[0]
        if not old or text.count(old) != 1:
            raise InputError(f'"old" must occur in {path} exactly once, not {text.count(old)} times.')
        return self._write(path, text.replace(old, new))

    def _delete(self, path: str) -> str:
        self._inside(path)
        (self._worktree.path / path).unlink()  # a link itself, not what it leads to
        return f"Deleted {path}."

    def _test(self) -> str:
        """Whatever the tests write is undone, so that it does not end up in the commit."""
        if not self._options.test:
            return "There is no test command."
        self._worktree.git("add", "--all")
        tests = self._worktree.test(self._options.test, self._options.test_timeout)
        self._worktree.git("checkout-index", "--all", "--force")
        self._worktree.git("clean", "-ffdq")
        return describe_tests(tests, "now")

    def _text(self, path: str) -> tuple[str, Encoding]:
        if not (target := self._inside(path)).is_file():
            raise InputError(f"{path} is not a file.")
        return decode(read_bytes(target, limit=MAX_FILE_BYTES), path)

    def _inside(self, path: str) -> Path:
        """The path must be plain both as it is written and once its links are followed."""
        root = self._worktree.path
        target = Path(os.path.realpath(root / path))
        if (
            is_plain_path(path)
            and target.is_relative_to(root)
            and is_plain_path(str(target.relative_to(root)))
        ):
            return target
        raise InputError(f"{path} is out of bounds.", "Use a relative path inside the repository.")


def is_plain_path(path: str) -> bool:
    """Relative, and through neither `..` nor `.git`."""
    written = PureWindowsPath(path)  # which splits at both kinds of slash
    return not written.anchor and not any(part == ".." or _is_git(part) for part in written.parts)


def _is_git(name: str) -> bool:
    """Some file systems ignore case, invisible characters and trailing dots, or have short names."""
    visible = "".join(filter(str.isprintable, name))
    return visible.partition(":")[0].rstrip(". ").lower() in (".git", "git~1")
