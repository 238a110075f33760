"""`python main.py` on a terminal: ask for a mode and a prompt, run, and offer another go."""

from __future__ import annotations

import os

from cli.configuration import addresses_in_env_file, adopt_addresses
from cli.session import Output, Session
from cli.terminal.menu import ASK_A_MODEL, LOCAL_MODEL, LOOK_IT_UP, NEW_TOPIC, NEXT_ROUND, Menu, MenuEntry
from cli.terminal.run_view import show_title
from core.result import Result
from core.settings import Settings
from features.factory import build_loop
from utils.errors import InputError, SelfImproveError
from utils.logger import Console


def converse(settings: Settings, output: Output, *, ask_mode: bool) -> None:
    console = Console()
    menu = Menu(console)
    build_loop(settings)  # a bad flag is reported before any question is asked
    show_title(console)
    try:
        session = (
            _choose_session(menu, settings, output) if ask_mode else Session(settings, output, has_title=True)
        )
        request: MenuEntry | None = menu.ask_request()
        while request:
            request = _run_and_ask_again(session, menu, request)
    except EOFError:
        console.blank()


def _choose_session(menu: Menu, settings: Settings, output: Output) -> Session:
    is_ready, status = _api_readiness()
    while True:
        mode = menu.ask_mode(
            f"ready, with {status}" if is_ready else "not ready; choose it to see what it needs"
        )
        try:
            if mode == LOCAL_MODEL:
                return Session(_with_a_local_model(menu, settings), output, has_title=True)
            if mode == "api":
                adopt_addresses()
            return Session(settings._replace(mode=mode), output, has_title=True)
        except InputError as error:
            if mode == "rule":
                raise
            menu.console.failure(str(error))


def _api_readiness() -> tuple[bool, str]:
    from utils.providers.connection import api_readiness

    return api_readiness({**addresses_in_env_file(), **os.environ})


def _with_a_local_model(menu: Menu, settings: Settings) -> Settings:
    from utils.providers.local_servers import USUAL_ADDRESSES, local_models

    if not (models := local_models()):
        raise InputError(
            f"Found no model at {', '.join(f'{url} ({name})' for name, url in USUAL_ADDRESSES.items())}.",
            "Start one of them with a model, and choose again. For another address, use --base-url.",
        )
    labels = [f"{model.name} ({model.program})" for model in models]
    model = models[menu.ask_model(labels) if len(models) > 1 else 0]
    menu.console.success(f"Using {model.name}, served by {model.program}.")
    return settings._replace(mode="api", model=f"openai:{model.name}", base_url=model.url)


def _run_and_ask_again(session: Session, menu: Menu, request: MenuEntry) -> MenuEntry | None:
    choice: MenuEntry | None = request
    while choice is request or choice is NEXT_ROUND:
        try:
            result = session.run_next_round() if choice is NEXT_ROUND else session.run(*request)
        except SelfImproveError as error:
            menu.console.failure(str(error))
            return menu.ask_request()
        if result.stop_reason == "care":
            return menu.ask_quietly()
        if result.stop_reason == "no_source":
            return _lead_on(session, menu, result)
        choice = menu.ask_again(offers_a_round=session.conversation.has_another_round())
    if choice is NEW_TOPIC:
        session.conversation.turns.clear()
        return menu.ask_request()
    return choice


def _lead_on(session: Session, menu: Menu, result: Result) -> MenuEntry | None:
    """A search or a model gets this one prompt. The next is answered as before."""
    settings, draft = session.settings, result.best.draft
    can_search = not settings.search and (draft.origin == "related" or "--search" in draft.text)
    has_api, api = _api_readiness()
    model = f"a model, with {api} (sends this prompt there, and may cost money)"
    model = model if has_api else "a model on this computer: Ollama, LM Studio or llama.cpp"
    while True:
        choice = menu.offer_ways_on(
            draft.nearby_topics, can_search=can_search, model="" if settings.uses_a_model else model
        )
        try:
            if choice is LOOK_IT_UP:
                other_settings = settings._replace(search="wikipedia")
            elif choice is not ASK_A_MODEL:
                return choice
            elif has_api:
                adopt_addresses()
                other_settings = settings._replace(mode="api")
            else:
                other_settings = _with_a_local_model(menu, settings)
            other = Session(other_settings, session.output, has_title=True)
        except InputError as error:
            menu.console.failure(str(error))
            continue
        other.conversation.turns = session.conversation.turns
        return _run_and_ask_again(other, menu, MenuEntry(result.task.prompt))
