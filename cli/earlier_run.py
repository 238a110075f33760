"""`--replay` and `--resume` both start from a history: its request, its settings and its paid calls."""

from __future__ import annotations

import argparse
import json
import os
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from cli.configuration import adopt_addresses, parse_option
from cli.inputs import DraftFile, read_input
from cli.options import BUDGET, OPTIONS
from core.events import Event
from core.history_reading import Json, read_history
from core.settings import Settings
from core.stopping import Limits
from features import recordings
from features.recordings.playback import play
from utils.budget import Budget
from utils.call_log import Call, CallLog
from utils.errors import InputError
from utils.search.library import BUILTIN

WITHHELD = "(not stored)"
_NOT_KEPT = {"output_dir", *(option.name for option in BUDGET.options)}
_LIMITS = {name.removeprefix("max_"): name for name in Limits._fields}  # by the name of the flag


class EarlierRun(NamedTuple):
    prompt: str
    draft: str | None
    conversation: str
    settings: dict[str, Any]
    calls: list[Call]
    is_replay: bool
    draft_path: str = ""
    final_response: str = ""
    playback: Iterator[Event] | None = None  # for a replay that changes nothing but the limits

    def draft_file(self, save: str | None) -> DraftFile | None:
        """The draft's file as it is now. Where a history does not name it, it may be the one to be saved."""
        path = self.draft_path or ("" if self.is_replay else save or "")
        if self.draft is None or not save or not os.path.isfile(path):
            return None
        file = read_input(path, "draft")
        return file._replace(is_newer=file.text not in (self.draft, self.final_response))

    def call_log(self, budget: Budget, on_text: Callable[[str, str], object]) -> CallLog:
        return CallLog(budget, on_text=on_text, remembered=self.calls, offline=self.is_replay)


def run_to_repeat(
    flags: argparse.Namespace, chosen: dict[str, Any], prompt: str | None, draft: str | None
) -> tuple[Settings, EarlierRun]:
    """The run that the flags name, with any new prompt or draft in place of its own."""
    latest = os.path.join(Settings(**chosen).output_dir, "history.json")
    path = _recording_named(flags.replay) if flags.replay else latest
    if flags.replay and (earlier := _as_recorded(path, flags, chosen, prompt, draft)):
        return Settings(output_dir=Settings(**chosen).output_dir), earlier
    earlier = load_earlier_run(path, chosen, is_replay=bool(flags.replay))
    if prompt is not None or draft is not None:
        earlier = earlier._replace(prompt=prompt or "", draft=draft)
    settings = Settings(**earlier.settings)
    if earlier.is_replay:
        return settings._replace(provider="replay"), earlier
    adopt_addresses(flags.trust)
    return settings, earlier


def _recording_named(name: str) -> str:
    """The user's own file comes before a shipped recording of that name."""
    if os.path.isfile(name) or not name.replace("-", "").isalpha():
        return name
    titles = recordings.shipped()
    if name.lower() not in titles:
        raise InputError(f"There is no recording {name}.", f"Give a file, or one of: {', '.join(titles)}.")
    return str(recordings.path_of(name.lower()))


def _as_recorded(
    path: str, flags: argparse.Namespace, chosen: Mapping[str, Any], prompt: str | None, draft: str | None
) -> EarlierRun | None:
    """None if the command line asks for another run, which the recorded calls may or may not answer."""
    history = read_history(path)
    earlier, stored = _request_in(history, path, "run")
    given = {name: value for name, value in chosen.items() if getattr(flags, name, None) is not None}
    asked = json.loads(json.dumps(request_entry(Settings(**given), "", None, "")["settings"]))
    changed = {name for name in given if asked.get(name) != stored.get(name)} - _NOT_KEPT
    if changed - _LIMITS.keys() or prompt not in (None, earlier.prompt) or draft not in (None, earlier.draft):
        return None
    limits = {_LIMITS[name]: given[name] for name in changed}
    return earlier._replace(is_replay=True, playback=play(history, **limits))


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
    earlier, stored = _request_in(read_history(path), path, command)
    settings = {}
    for name, value in stored.items():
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
    return earlier._replace(settings=settings | dict(chosen), is_replay=is_replay)


def _request_in(history: Json, path: str, command: str) -> tuple[EarlierRun, Json]:
    """The run with no settings yet, and its settings as they are stored."""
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
    calls = list(map(Call.from_dict, history["calls"]))
    saved = str(rest.get("draft_file", "")), str(history.get("final_response", ""))
    earlier = EarlierRun(prompt, draft, conversation, {}, calls, False, *saved)
    return earlier, stored if isinstance(stored, dict) else {}


def _require_its_files(stored: Mapping[str, Any]) -> None:
    """A recording may have been carried to another computer without them."""
    paths = [("sources", path) for path in stored.get("sources", ()) if path != BUILTIN]
    paths += [(name, stored[name]) for name in ("rubric", "prompts", "schema") if name in stored]
    for name, path in paths:
        if not os.path.exists(os.path.expanduser(path)):
            flag = OPTIONS[name].flag
            raise InputError(f"That run used {flag} {path}, which is not here.", f"Copy it, or give {flag}.")
