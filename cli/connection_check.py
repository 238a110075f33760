"""`--check-connection`: one small call to each model that a run would use."""

from __future__ import annotations

from cli.configuration import adopt_addresses
from cli.terminal.calls import describe_call
from core.settings import Settings
from features.factory import build_budget, build_models
from utils.call_log import CallLog
from utils.logger import Console


def check_connection(settings: Settings, trusted: bool) -> None:
    adopt_addresses(trusted)
    console = Console()
    call_log = CallLog(build_budget(settings))
    models = build_models(settings if settings.uses_a_model else settings._replace(mode="api"))
    for model in dict.fromkeys(models.values()):
        console.info(f"Making one call to {model.label}...")
        reply = model.ask(call_log, "check", "", "Reply with the one word: ready")
        console.success(f'It works, and replied "{reply[:80]}". ', (describe_call(call_log.calls[-1]), "dim"))
