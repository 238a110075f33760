"""A folder in which one node at a time works. It is disposable: whatever matters is made into a commit."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from features.coding.git import Repository, environment, git, names
from features.coding.records import Tests
from features.coding.wording import clipped
from utils.budget import Budget
from utils.commands import CommandResult, hide_keys, run_command, without_keys

MAX_TEST_OUTPUT = 6000
ONLY_COMMITTED = "Check the command's name. It runs in a worktree, which holds only committed files."


class Worktree:
    def __init__(self, repository: Repository, path: Path, commit: str, budget: Budget) -> None:
        self.path = path
        self._budget = budget
        repository.git("worktree", "add", "--detach", "--no-checkout", str(path), commit)
        self._link = (path / ".git").read_bytes()
        self._git_dir = path / os.fsdecode(self._link).removeprefix("gitdir: ").strip()

    def git(self, *arguments: str, stdin: str = "", fine: Sequence[int] = (0,)) -> str:
        """The repository is named outright, since a worker may have removed or replaced `.git`."""
        location = (f"--git-dir={self._git_dir}", f"--work-tree={self.path}")
        return git(self.path, *location, *arguments, stdin=stdin, fine=fine)

    def start_from(self, commit: str) -> None:
        """Afterwards the folder holds that commit and nothing else, not even ignored files."""
        self._repair()
        self.git("checkout", "--quiet", "--force", "--detach", commit)
        self.git("clean", "-ffdxq")

    def put_back(self, paths: Sequence[str], commit: str) -> None:
        """As they were in `commit`, which for a new file means gone."""
        listed = ("--pathspec-from-file=-", "--pathspec-file-nul")
        self.git("restore", f"--source={commit}", "--staged", "--worktree", *listed, stdin="\0".join(paths))

    def commit(self, parent: str, message: str) -> str:
        """All that is in the folder as one commit on `parent`, or `parent` itself if nothing differs."""
        self._repair()
        self._flatten_new_repositories()
        self.git("add", "--all")
        tree = self.git("write-tree")
        if tree == self.git("rev-parse", f"{parent}^{{tree}}"):
            return parent
        return self.git("commit-tree", "--no-gpg-sign", "-p", parent, tree, stdin=message.replace("\0", ""))

    def merge(self, commit: str) -> list[str]:
        """Returns the files that conflict, which are left with git's markers in them."""
        merge = ("merge", "--squash", "--ff", "--no-verify-signatures", "--quiet", commit)
        self.git(*merge, fine=(0, 1))
        return names(self.git("diff-files", "-z", "--name-only", "--diff-filter=U"))

    def run(self, command: str, timeout: float, env: Mapping[str, str], stdin: str = "") -> CommandResult:
        """A command that the run's own limit or Ctrl-C cut short raises, so that it is not blamed."""
        self._budget.check_time()
        result = run_command(
            command,
            stdin=stdin,
            timeout=min(timeout, self._budget.seconds_left()),
            cwd=self.path,
            env={**env, "PYTHONDONTWRITEBYTECODE": "1", "PWD": str(self.path)},
        )
        if result.returncode != 0:
            self._budget.check_time()
        return result._replace(stdout=hide_keys(result.stdout), stderr=hide_keys(result.stderr))

    def test(self, command: str, timeout: float) -> Tests:
        result = self.run(command, timeout, without_keys(environment()))
        ending = f"stopped after {timeout:g} s" if result.timed_out else f"exit status {result.returncode}"
        output = f"{result.stdout}{result.stderr}".replace(str(self.path), ".").strip()
        why = f" {ONLY_COMMITTED}" if result.was_not_found else ""
        return Tests(result.succeeded, f"{clipped(output, MAX_TEST_OUTPUT)}\n[{ending}]{why}".lstrip())

    def _flatten_new_repositories(self) -> None:
        """Tools that start a project often run `git init` in it, and git would not add its files."""
        untracked = names(self.git("ls-files", "-z", "--others", "--exclude-standard"))
        inner = [self.path / name / ".git" for name in untracked if name.endswith("/")]
        for git_dir in inner:
            shutil.rmtree(git_dir, ignore_errors=True)
        if inner and not any(map(os.path.lexists, inner)):
            self._flatten_new_repositories()

    def _repair(self) -> None:
        """Undo what a worker that was killed, or was careless with git, leaves behind."""
        (self._git_dir / "index.lock").unlink(missing_ok=True)
        self.path.mkdir(exist_ok=True)
        shutil.rmtree(self.path / ".git", ignore_errors=True)  # which leaves git's own link, a file
        if not os.path.lexists(self.path / ".git"):
            (self.path / ".git").write_bytes(self._link)


def new_folder(run: str) -> Path:
    """Each session gets its own, so a worker left over from a crash cannot write into the next one's.

    It lies outside the repository, where no tool will take the user's checkout for its project root.
    """
    return Path(tempfile.mkdtemp(prefix=_prefix(run))).resolve()


def remove_worktrees(repository: Repository, run: str) -> int:
    """Those of every session of this run, and none of the user's. Returns how many there were."""
    listing = repository.git("worktree", "list", "--porcelain").splitlines()
    paths = [Path(line.removeprefix("worktree ")) for line in listing if line.startswith("worktree ")]
    ours = [path for path in paths if path.parent.name.startswith(_prefix(run))]
    for folder in {path.parent for path in ours}:
        shutil.rmtree(folder, ignore_errors=True)
    for path in ours:
        repository.git("worktree", "remove", "--force", "--force", str(path), fine=(0, 128, 255))
    return len(ours)


def _prefix(run: str) -> str:
    return f"self-improve-{run}-"
