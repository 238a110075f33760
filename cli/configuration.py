"""Settings come from flags, then the environment (and .env), then self-improve.toml, then defaults."""

from __future__ import annotations

import argparse
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cli.options import OPTIONS, Option
from core.settings import Settings, with_implied_mode
from utils.errors import InputError
from utils.files import read_toml
from utils.search.library import Library
from utils.wording import closest

SETTINGS_FILE = "self-improve.toml"
ENV_FILE = ".env"
PREFIX = "SELF_IMPROVE_"
# A .env file sets nothing else, so it cannot change PATH or name a proxy.
KEYS = ("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "TAVILY_API_KEY")
IDENTITIES = ("ANTHROPIC_WORKSPACE_ID", "SELF_IMPROVE_CONTACT")
ADDRESSES = ("ANTHROPIC_BASE_URL", "OPENAI_BASE_URL")


def read_settings(flags: argparse.Namespace) -> Settings:
    return Settings(**chosen_settings(flags))


def chosen_settings(flags: argparse.Namespace) -> dict[str, Any]:
    """The settings that the user chose, of those that this command has a flag for."""
    offered = {name: option for name, option in OPTIONS.items() if hasattr(flags, name)}
    chosen: dict[str, Any] = {
        name: parse_option(option, getattr(flags, name), option.flag)
        for name, option in offered.items()
        if getattr(flags, name) is not None
    }
    chosen = _from_variables(os.environ, offered) | with_implied_mode(chosen)
    variables = _read_env_file()
    for path, found in (
        (ENV_FILE, _from_variables(variables, offered)),
        (SETTINGS_FILE, _from_file(offered)),
    ):
        new = {name: value for name, value in found.items() if name not in chosen}
        _confirm(path, {name: v for name, v in new.items() if _is_risky(OPTIONS[name], v)}, flags.trust)
        chosen |= new
    os.environ.update({name: variables[name] for name in KEYS + IDENTITIES if name in variables})
    if Settings(**chosen).uses_a_model:
        adopt_addresses(flags.trust)
    return chosen


def files_read(settings: Settings, library: Library | None) -> list[str]:
    """What a run with these settings reads, apart from its draft."""
    named = (SETTINGS_FILE, ENV_FILE, settings.rubric, settings.companion, *settings.sources)
    companion = Path(settings.companion or "")
    profile = companion.parent if companion.is_file() else companion
    own = [*Path(settings.prompts).glob("*.txt")] if settings.prompts else []
    if settings.companion:
        own += [profile / "companion.toml", profile / "template.md", *profile.glob("prompts/*.txt")]
    notes = [note.location for note in library.notes] if library else []
    return [*(os.path.expanduser(path) for path in (*named, *own) if path), *notes]


def adopt_addresses(trusted: bool = False) -> None:
    """Call before using a model. A server named in .env would receive the user's key and text."""
    addresses = addresses_in_env_file()
    _confirm(ENV_FILE, addresses, trusted)
    os.environ.update(addresses)


def addresses_in_env_file() -> dict[str, str]:
    return {name: value for name, value in _read_env_file().items() if name in ADDRESSES}


def _confirm(path: str, risky: Mapping[str, object], trusted: bool) -> None:
    if risky:
        from cli.trust import require_trust

        require_trust(path, risky, trusted)


def _is_risky(option: Option, value: Any) -> bool:
    return option.reaches_out(value) or Settings()._replace(**{option.name: value}).uses_a_model


def _read_env_file() -> dict[str, str]:
    """The variables that the environment does not have already."""
    if not os.path.isfile(ENV_FILE):
        return {}
    from utils.env_file import read_env_file

    return {
        name: value for name, value in read_env_file(ENV_FILE).items() if value and not os.environ.get(name)
    }


def _from_variables(variables: Mapping[str, str], offered: Mapping[str, Option]) -> dict[str, Any]:
    _refuse_misspelt(variables)
    names = {PREFIX + name.upper(): option for name, option in offered.items()}
    return {
        option.name: parse_option(option, variables[name], name)
        for name, option in names.items()
        if variables.get(name)
    }


def _refuse_misspelt(variables: Mapping[str, str]) -> None:
    """Only a near miss: not every variable of ours is a setting."""
    for name in (variable.removeprefix(PREFIX) for variable in variables if variable.startswith(PREFIX)):
        if name.lower() not in OPTIONS and (meant := closest(name.lower(), OPTIONS, cutoff=0.85)):
            raise InputError(f"There is no setting {PREFIX}{name}.", f"Did you mean {PREFIX}{meant.upper()}?")


def _from_file(offered: Mapping[str, Option]) -> dict[str, object]:
    found = {}
    for key, value in (
        read_toml(SETTINGS_FILE, "settings file") if os.path.isfile(SETTINGS_FILE) else {}
    ).items():
        name = key.lower().replace("-", "_")
        if name not in OPTIONS:
            meant = closest(name, OPTIONS)
            remedy = f"Did you mean '{meant}'?" if meant else "Settings have the names of the flags."
            raise InputError(f"{SETTINGS_FILE} has an unknown setting '{key}'.", remedy)
        if name in offered:
            found[name] = parse_option(OPTIONS[name], value, f"'{key}' in {SETTINGS_FILE}")
    return found


def parse_option(option: Option, value: object, origin: str) -> object:
    if isinstance(value, dict):
        value = ",".join(f"{name}={number}" for name, number in value.items())
    try:
        if option.repeats:
            return tuple(option.parse(str(item)) for item in (value if isinstance(value, list) else [value]))
        if isinstance(value, list):
            raise ValueError("one value")
        return option.parse(str(value))
    except ValueError as expected:
        raise InputError(f"{origin} must be {expected}, not {value!r}.") from None
