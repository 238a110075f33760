"""`python main.py` on a terminal: ask for a mode and a prompt, run, and offer another go."""

from __future__ import annotations

import os

from cli.configuration import addresses_in_env_file, adopt_addresses
from cli.session import Output, Session
from cli.terminal.menu import LOCAL_MODEL, LOOK_IT_UP, NEW_TOPIC, Menu, MenuEntry
from cli.terminal.run_view import show_title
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
    from utils.providers.connection import api_readiness

    is_ready, status = api_readiness({**addresses_in_env_file(), **os.environ})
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


def _with_a_local_model(menu: Menu, settings: Settings) -> Settings:
    from utils.providers.local_servers import USUAL_ADDRESSES, local_models

    if not (models := local_models()):
        raise InputError(
            f"Found no model at {', '.join(f'{url} ({name})' for name, url in USUAL_ADDRESSES.items())}.",
            "Start one of them with a model, and choose 3 again. For another address, use --base-url.",
        )
    labels = [f"{model.name} ({model.program})" for model in models]
    model = models[menu.ask_model(labels) if len(models) > 1 else 0]
    menu.console.success(f"Using {model.name}, served by {model.program}.")
    return settings._replace(mode="api", model=f"openai:{model.name}", base_url=model.url)


def _run_and_ask_again(session: Session, menu: Menu, request: MenuEntry) -> MenuEntry | None:
    try:
        result = session.run(*request)
    except SelfImproveError as error:
        menu.console.failure(str(error))
        return menu.ask_request()
    if result.stop_reason == "no_source":
        draft = result.best.draft
        can_search = not session.settings.search and "--search" in draft.text
        way_on = menu.offer_ways_on(draft.nearby_topics, can_search=can_search)
        if way_on == LOOK_IT_UP:
            searching = Session(session.settings._replace(search="wikipedia"), session.output, has_title=True)
            return _run_and_ask_again(searching, menu, request)
        return way_on
    follow_up = menu.ask_again()
    if follow_up == NEW_TOPIC:
        session.conversation.turns = []
        return menu.ask_request()
    return follow_up
