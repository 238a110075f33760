"""Git, run with argument lists and without the user's hooks. Nothing here writes to their checkout."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from pathlib import Path

from utils.errors import InputError, StorageError

OVERRIDES = (
    f"core.hooksPath={os.devnull}",
    "core.fsmonitor=false",
    "core.quotePath=false",
    "core.safecrlf=false",
    "core.sparseCheckout=false",
    "gc.auto=0",
    "maintenance.auto=false",
    "rerere.enabled=false",
    "submodule.recurse=false",
)
FALSE = "SELF_IMPROVE_FALSE"  # for --config-env, which unlike -c takes a key with "=" in it
VARIABLES = {"GIT_OPTIONAL_LOCKS": "0", "GIT_TERMINAL_PROMPT": "0", "LANGUAGE": "en", FALSE: "false"}
# Git sets these for its hooks and aliases. Each would aim our commands at the user's checkout or index.
GIT_LOCATIONS = frozenset(
    "GIT_DIR GIT_WORK_TREE GIT_IMPLICIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR GIT_OBJECT_DIRECTORY "
    "GIT_ALTERNATE_OBJECT_DIRECTORIES GIT_NAMESPACE GIT_PREFIX GIT_GRAFT_FILE GIT_SHALLOW_FILE "
    "GIT_QUARANTINE_PATH GIT_GLOB_PATHSPECS GIT_NOGLOB_PATHSPECS GIT_ICASE_PATHSPECS GIT_DIFF_OPTS".split()
)
KEPT = "refs/self-improve"
BRANCHES = "self-improve"


class GitError(StorageError):
    """Git refused, and said why."""


def environment() -> dict[str, str]:
    """For git, and for any program that may run it."""
    return {name: value for name, value in os.environ.items() if name not in GIT_LOCATIONS}


def git_bytes(folder: Path, *arguments: str, stdin: str = "", fine: Sequence[int] = (0,)) -> bytes:
    """`fine` lists the exit statuses that are no failure."""
    location = tuple(takewhile(lambda word: word.startswith("-"), arguments))
    return _run(folder, [*_without_configured_hooks(folder, location), *arguments], stdin, fine)


@lru_cache(maxsize=256)
def _without_configured_hooks(folder: Path, location: tuple[str, ...]) -> tuple[str, ...]:
    """Newer git also runs hooks that its config names, whatever core.hooksPath says."""
    query = ["config", "-z", "--name-only", "--get-regexp", r"^hook\..*\.event$"]
    events = names(os.fsdecode(_run(folder, [*location, *query], "", fine=(0, 1, 128))))
    return tuple(f"--config-env={event.removesuffix('event')}enabled={FALSE}" for event in events)


def _run(folder: Path, arguments: Sequence[str], stdin: str, fine: Sequence[int]) -> bytes:
    overrides = [word for override in OVERRIDES for word in ("-c", override)]
    try:
        done = subprocess.run(
            ["git", "-C", str(folder), "--literal-pathspecs", *overrides, *arguments],
            input=stdin.encode("utf-8", "replace"),
            capture_output=True,
            env=environment() | VARIABLES,
            start_new_session=True,  # so that Ctrl-C lets a git command finish
        )
    except FileNotFoundError:
        raise InputError("Git is not installed.", "Install it from https://git-scm.com.") from None
    if done.returncode not in fine:
        name = next(word for word in arguments if not word.startswith("-"))
        raise GitError(f"git {name} failed: {' '.join(done.stderr.decode(errors='replace').split())[:400]}")
    return done.stdout


def git(folder: Path, *arguments: str, stdin: str = "", fine: Sequence[int] = (0,)) -> str:
    return git_bytes(folder, *arguments, stdin=stdin, fine=fine).decode("utf-8", "replace").rstrip("\n")


def names(listing: str) -> list[str]:
    """The entries of a listing that git made with -z."""
    return list(dict.fromkeys(filter(None, listing.split("\0"))))


class Repository:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        try:
            self.git_dir = (self.folder / git(self.folder, "rev-parse", "--git-common-dir")).resolve()
        except GitError as error:
            if "not a git repository" not in error.cause:
                raise
            raise InputError(
                f"{self.folder} is not in a git repository.", "Go to one, or run `git init` and commit."
            ) from None
        self.home = self.git_dir / "self-improve"

    def git(self, *arguments: str, stdin: str = "", fine: Sequence[int] = (0,)) -> str:
        return git(self.git_dir, "--git-dir=.", *arguments, stdin=stdin, fine=fine)

    def head(self) -> str:
        if commit := git(self.folder, "rev-parse", "--verify", "--quiet", "HEAD^{commit}", fine=(0, 1)):
            return commit
        raise InputError("This repository has no commit yet.", "Commit the files to start from.")

    def require_identity(self) -> None:
        try:
            self.git("var", "GIT_AUTHOR_IDENT")
            self.git("var", "GIT_COMMITTER_IDENT")
        except GitError:
            raise InputError(
                "Git has no identity to commit with.",
                'Run: git config user.name "Your Name" && git config user.email you@example.com',
            ) from None

    def require_room_for_branches(self) -> None:
        if self._tip(BRANCHES):
            raise InputError(
                f"Git cannot make a branch {BRANCHES}/RUN while you have one named {BRANCHES}.",
                f"Rename it with `git branch -m {BRANCHES} NAME`.",
            )

    def has_uncommitted_work(self) -> bool:
        return bool(git(self.folder, "status", "--porcelain", fine=(0, 128)))  # 128: there is no checkout

    def files(self, commit: str) -> list[str]:
        return names(self.git("ls-tree", "-r", "-z", "--name-only", commit))

    def read(self, commit: str, path: str) -> str:
        return self.git("cat-file", "blob", f"{commit}:{path}")

    def changed(self, old: str, new: str) -> list[str]:
        return names(self.git("diff-tree", "-r", "-z", "--name-only", old, new))

    def diff(self, old: str, new: str) -> str:
        return self.git("diff-tree", "--patch", "--stat", "--find-renames", old, new)

    def patch(self, old: str, new: str) -> bytes:
        return git_bytes(self.git_dir, "--git-dir=.", "diff-tree", "--patch", "--binary", old, new)

    def with_conflict_markers(self, commit: str, files: Sequence[str]) -> list[str]:
        if not files:
            return []
        search = ("grep", "-l", "-z", "--no-color", "-E", "^(<{7}|>{7}) ", commit, "--", *files)
        return [name.partition(":")[2] for name in names(self.git(*search, fine=(0, 1)))]

    def keep(self, run: str, commit: str) -> None:
        """A commit that no reference leads to would be lost to `git gc`."""
        self.git("update-ref", f"{KEPT}/{run}/{commit}", commit)

    def release(self, run: str) -> None:
        orders = self.git("for-each-ref", "--format=delete %(refname)", f"{KEPT}/{run}/")
        if orders:
            self.git("update-ref", "--stdin", stdin=orders + "\n")

    def advance(self, branch: str, commit: str) -> None:
        """Never moves a branch that the user has checked out or has added commits to."""
        tip = self._tip(branch)
        if tip and not self.git("rev-list", "-1", commit, f"^{tip}"):
            return
        if tip and self.git("rev-list", "-1", tip, f"^{commit}"):
            raise InputError(
                f"The branch {branch} has commits that the run did not make.",
                f"Rename it with `git branch -m {branch} NAME`, then resume.",
            )
        if f"branch refs/heads/{branch}" in self.git("worktree", "list", "--porcelain").splitlines():
            raise InputError(f"The branch {branch} is checked out.", "Switch to another one, then resume.")
        self.git("update-ref", f"refs/heads/{branch}", commit, tip)

    def _tip(self, branch: str) -> str:
        return self.git("rev-parse", "--verify", "--quiet", f"refs/heads/{branch}", fine=(0, 1))
