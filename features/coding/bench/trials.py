"""One task under one arm, in a repository of its own, so that neither arm can see the other's work."""

from __future__ import annotations

import tempfile
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path

from features.coding.bench.results import Trial
from features.coding.bench.tasks import Instance, OwnTask, with_python
from features.coding.git import GitError, git
from features.coding.options import Models, Options
from features.coding.overview import Overview, overview_of
from features.coding.project import Project
from features.coding.tools import Tools
from features.coding.worktree import Worktree, new_folder, remove_worktrees
from utils.budget import Budget
from utils.errors import InputError
from utils.files import write_atomically
from utils.providers.base import UnusableReplyError


def run_trial(
    task: OwnTask | Instance,
    arm: str,
    folder: Path,
    options: Options,
    models: Models | None,
    repos: str,
) -> Trial:
    """The flat arm is the same worker, model, tests, revisions and budget, with a depth of 0."""
    if isinstance(task, OwnTask) and task.test:
        options = options._replace(test=with_python(task.test))
    if arm == "flat":
        options = options._replace(max_depth=0)
    with closing(_project_for(task, repository_of(folder, task.id, arm), repos)) as project:
        run = project.start("baseline" if arm == "flat" else "run", options, task.task)
        try:
            with suppress(UnusableReplyError):  # a malformed plan is this arm's failure, not the bench's
                project.carry_on(run, models)
            overview = overview_of(project, run.id)
            solved = _judge(project, overview, task) if isinstance(task, OwnTask) else None
        finally:
            remove_worktrees(project.repository, run.id)
    ending = overview.outcome.verdict if overview.outcome else overview.run.note
    seconds = round(overview.run.seconds, 3)
    return Trial(
        task.id,
        arm,
        run.id,
        solved,
        ending,
        len(overview.nodes),
        overview.usage.calls,
        overview.cost,
        seconds,
    )


def repository_of(folder: Path, task: str, arm: str) -> Path:
    return folder / "repositories" / f"{task}-{arm}.git"


def patch_of(folder: Path, trial: Trial) -> str:
    with closing(Project(repository_of(folder, trial.task, trial.arm))) as project:
        path = project.patch_path(project.store.run(trial.run))
    return path.read_bytes().decode("utf-8", "replace") if path.exists() else ""


def _project_for(task: OwnTask | Instance, path: Path, repos: str) -> Project:
    path.mkdir(parents=True)
    git(path, "init", "--quiet", "--bare", "--template=")
    git(path, "--git-dir=.", "config", "user.name", "self-improve")
    git(path, "--git-dir=.", "config", "user.email", "bench@self-improve.invalid")
    start = _commit_files(path, task.files) if isinstance(task, OwnTask) else _fetch(path, task, repos)
    git(path, "--git-dir=.", "update-ref", "HEAD", start)
    return Project(path)


def _commit_files(repository: Path, files: Mapping[str, str]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            write_atomically(Path(folder, name), text)
        location = (f"--git-dir={repository}", "--work-tree=.")
        git(Path(folder), *location, "add", "--all", "--force")
        tree = git(Path(folder), *location, "write-tree")
    return git(repository, "--git-dir=.", "commit-tree", "--no-gpg-sign", tree, stdin="Start\n")


def _fetch(repository: Path, instance: Instance, repos: str) -> str:
    """Only that one commit is fetched, because later ones hold the fix."""
    clones = (Path(repos, name) for name in (instance.repo, instance.repo.replace("/", "__")))
    source = next(
        (str(clone.resolve()) for clone in clones if clone.is_dir()), f"{repos.rstrip('/')}/{instance.repo}"
    )
    try:
        git(
            repository,
            "--git-dir=.",
            "fetch",
            "--quiet",
            "--depth=1",
            "--no-tags",
            "--",
            source,
            instance.base_commit,
        )
    except GitError as error:
        raise InputError(f"Cannot get the code of {instance.id}: {error.cause}", "Check --repos.") from None
    return instance.base_commit


def _judge(project: Project, overview: Overview, task: OwnTask) -> bool:
    """The hidden files first reach the disk here, when the workers are done."""
    run, repository = overview.run, project.repository
    commit = repository.git("rev-parse", f"refs/heads/{run.branch}") if overview.patch else run.base
    worktree = Worktree(repository, new_folder(run.id) / "judge", commit, Budget())
    worktree.start_from(commit)
    tools = Tools(worktree, run.options)
    answers = [tools.use("write", {"path": name, "text": text}) for name, text in task.hidden.items()]
    is_in_place = not any(answer.startswith("Error") for answer in answers)
    return is_in_place and worktree.test(with_python(task.judge), run.options.test_timeout).passed
