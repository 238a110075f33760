"""Where a provider's requests go, and whether the user's key goes with them."""

from __future__ import annotations

import ipaddress
import json
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import urlsplit

from utils.certificates import certificate_remedy
from utils.errors import InputError, ProviderError
from utils.providers.catalog import SERVICES
from utils.providers.loading import StillLoadingError, once_loaded, says_loading

LIST_SECONDS = 10
MAX_LIST_BYTES = 10_000_000
WORKSPACE_VARIABLE = "ANTHROPIC_WORKSPACE_ID"


class Endpoint:
    """A key goes only to its own service, or to the address set beside it in the environment.

    So a base URL from a flag or a settings file never receives one: OPENAI_API_KEY follows
    OPENAI_BASE_URL and nothing else.
    """

    def __init__(
        self, provider: str, base_url: str | None, environ: Mapping[str, str], key: str = ""
    ) -> None:
        """A `key` given in code goes to `base_url` or its own service, whatever the environment says."""
        self.provider = provider
        self.service = service = SERVICES[provider]
        self.key_name = "api_key" if key else service.key_variable
        if key:
            environ = {self.key_name: key, service.url_variable: base_url or ""}
        home_of_key = variable(environ, service.url_variable) or service.url
        self.url = _api_root(provider, base_url or home_of_key)
        self.is_official = self.url == service.url
        may_have_key = self.is_official or self.url == _api_root(provider, home_of_key)
        self.key = _header_value(environ, self.key_name) if may_have_key else ""
        if self.is_official and not self.key:
            raise InputError(f"{service.key_variable} is not set.", how_to_set(service.key_variable))
        workspace = _header_value(environ, WORKSPACE_VARIABLE) if provider == "anthropic" and self.key else ""
        self.headers = {"anthropic-workspace-id": workspace} if workspace else {}

    @property
    def is_local(self) -> bool:
        host = urlsplit(self.url).hostname or ""
        try:
            address = ipaddress.ip_address(host)
        except ValueError:
            return host == "localhost"
        return address.is_loopback or address.is_unspecified

    def choose_model(self) -> str:
        """The service's default, unless this server lists other models in its place."""
        default = self.service.default_model
        names = [] if self.is_official else self.chat_models()
        if not names or default in names:
            return default
        if len(names) > 1:
            examples = ", ".join(names[:5])
            raise InputError(f"{self.url} has {len(names)} models.", f"Choose with --model: {examples}")
        return names[0]

    def chat_models(self) -> list[str]:
        return [name for name in once_loaded(self._model_names) if "embed" not in name]

    def _model_names(self) -> list[str]:
        """Empty when the server is up but will not say. The first call then reports what is wrong."""
        from http.client import HTTPException
        from urllib.error import HTTPError
        from urllib.request import ProxyHandler, Request, build_opener

        request = Request(self.url + ("/v1/models" if self.provider == "anthropic" else "/models"))
        credentials = {"Authorization": f"Bearer {self.key}", **self.headers} if self.key else {}
        for name, value in credentials.items():
            request.add_unredirected_header(name, value)
        opener = build_opener(ProxyHandler({} if self.is_local else None))
        try:
            with opener.open(request, timeout=LIST_SECONDS) as response:
                return [str(model["id"]) for model in json.loads(response.read(MAX_LIST_BYTES))["data"]]
        except HTTPError as error:
            with error, suppress(HTTPException, OSError):
                if says_loading(error.code, error.read(MAX_LIST_BYTES)):
                    raise StillLoadingError(self.url) from None
            return []
        except (HTTPException, ValueError, LookupError, TypeError, RecursionError):
            return []
        except OSError as error:
            raise ProviderError(
                f"Cannot reach {self.url}: {getattr(error, 'reason', error)}.",
                certificate_remedy(error) or "Check the address, and that the server is running.",
            ) from None


def variable(environ: Mapping[str, str], name: str) -> str:
    """Without the quotes and spaces that come along when a value is pasted."""
    return environ.get(name, "").strip().strip("\"'")


def _header_value(environ: Mapping[str, str], name: str) -> str:
    value = variable(environ, name)
    if not all("!" <= character <= "~" for character in value):
        raise InputError(f"{name} holds a space or a character that no key or id has.", "Copy it again.")
    return value


def how_to_set(name: str) -> str:
    return f'Put it in .env, or run: export {name}="..." (in PowerShell: $env:{name}="...")'


def _api_root(provider: str, url: str) -> str:
    """Accept an address with or without /v1, as each SDK wants a different one."""
    url = url.strip().rstrip("/")
    if any(mark in url for mark in "@?#"):
        raise InputError(
            "The base URL holds a password or a query.",
            f"Give the plain address, and any key in {SERVICES[provider].key_variable}.",
        )
    if not _is_web_address(url):
        raise InputError(f"{url!r} is not a web address.", "Write it like http://localhost:11434/v1")
    if provider == "anthropic":
        return url.removesuffix("/messages").removesuffix("/v1")
    url = url.removesuffix("/chat/completions")
    return url if urlsplit(url).path else f"{url}/v1"


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_host = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return has_host and parts.scheme in ("http", "https") and url.isprintable() and " " not in url
