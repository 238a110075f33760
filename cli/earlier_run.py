"""`--replay` and `--resume` both start from a history: its request, its settings and its paid calls."""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from cli.configuration import adopt_addresses, parse_option
from cli.inputs import DraftFile, read_input
from cli.options import BUDGET, OPTIONS
from core.history_reading import read_history
from core.settings import Settings
from utils.budget import Budget
from utils.call_log import Call, CallLog
from utils.errors import InputError
from utils.search.library import BUILTIN

WITHHELD = "(not stored)"
_NOT_KEPT = {"output_dir", *(option.name for option in BUDGET.options)}


class EarlierRun(NamedTuple):
    prompt: str
    draft: str | None
    conversation: str
    settings: dict[str, Any]
    calls: list[Call]
    is_replay: bool
    is_unchanged: bool  # the user gave no other prompt and no other setting
    draft_path: str = ""
    final_response: str = ""

    def draft_file(self, save: str | None) -> DraftFile | None:
        """The draft's file as it is now. Where a history does not name it, it may be the one to be saved."""
        path = self.draft_path or ("" if self.is_replay else save or "")
        if self.draft is None or not save or not os.path.isfile(path):
            return None
        file = read_input(path, "draft")
        return file._replace(is_newer=file.text not in (self.draft, self.final_response))

    def call_log(self, budget: Budget, on_text: Callable[[str, str], object]) -> CallLog:
        any_wording = self.is_replay and self.is_unchanged  # a recording outlives edits to the prompts
        return CallLog(
            budget, on_text=on_text, remembered=self.calls, offline=self.is_replay, any_wording=any_wording
        )


def run_to_repeat(
    flags: argparse.Namespace, chosen: dict[str, Any], prompt: str | None, draft: str | None
) -> tuple[Settings, EarlierRun]:
    """The run that the flags name, with any new prompt or draft in place of its own."""
    path = flags.replay or os.path.join(Settings(**chosen).output_dir, "history.json")
    earlier = load_earlier_run(path, chosen, is_replay=bool(flags.replay))
    if prompt is not None or draft is not None:
        earlier = earlier._replace(prompt=prompt or "", draft=draft, is_unchanged=False)
    settings = Settings(**earlier.settings)
    if earlier.is_replay:
        return settings._replace(provider="replay"), earlier
    adopt_addresses(flags.trust)
    return settings, earlier


def request_entry(settings: Settings, prompt: str, draft: str | None, conversation: str) -> dict[str, Any]:
    """What a history needs to run again. A command or an address may hold a secret, so it is left out."""
    changed = {
        name: WITHHELD if OPTIONS[name].reaches_out(value) else dict(value) if name == "weights" else value
        for name, value in settings._asdict().items()
        if value != Settings._field_defaults[name] and name not in _NOT_KEPT
    }
    return {"prompt": prompt, "draft": draft, "conversation": conversation, "settings": changed}


def load_earlier_run(
    path: str, chosen: Mapping[str, Any], *, is_replay: bool, command: str = "run"
) -> EarlierRun:
    """`chosen` settings win over the stored ones. A file never gets to name a command or a server."""
    history = read_history(path)
    match history:
        case {"details": {"request": {"prompt": str(prompt), "draft": str() | None as draft, **rest}}}:
            conversation, stored = str(rest.get("conversation", "")), rest.get("settings")
        case _ if command != "run":
            raise InputError(
                f"The latest run in {path} is not one of `{command}`.", "Ask the question again."
            )
        case _:
            raise InputError(
                f"{path} holds no run that used a model.", "Make one with --mode api --record FILE."
            )
    if (made_by := rest.get("command", "run")) != command:
        raise InputError(f"{path} was made by `{made_by}`, not `{command}`.", f"Use: {made_by} --resume")
    settings = {}
    for name, value in stored.items() if isinstance(stored, dict) else ():
        if name in chosen or name not in OPTIONS or name in _NOT_KEPT:
            continue
        option = OPTIONS[name]
        if value != WITHHELD and not option.reaches_out(value):
            settings[name] = parse_option(option, value, f"'{name}' in {path}")
        elif is_replay and name not in ("check", "search", "search_url"):
            settings[name] = "replay"
        else:
            raise InputError(
                f"That run used {option.flag}, which a history does not store.", "Give it again."
            )
    _require_its_files(settings)
    calls = list(map(Call.from_dict, history["calls"]))
    is_unchanged = chosen.keys() <= _NOT_KEPT
    saved = str(rest.get("draft_file", "")), str(history.get("final_response", ""))
    settings |= chosen
    return EarlierRun(prompt, draft, conversation, settings, calls, is_replay, is_unchanged, *saved)


def _require_its_files(stored: Mapping[str, Any]) -> None:
    """A recording may have been carried to another computer without them."""
    paths = [("sources", path) for path in stored.get("sources", ()) if path != BUILTIN]
    paths += [(name, stored[name]) for name in ("rubric", "prompts") if name in stored]
    for name, path in paths:
        if not os.path.exists(os.path.expanduser(path)):
            flag = OPTIONS[name].flag
            raise InputError(f"That run used {flag} {path}, which is not here.", f"Copy it, or give {flag}.")
