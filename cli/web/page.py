"""Wrap a body in a page that carries its own styles, scripts and data, and loads nothing."""

from __future__ import annotations

import json
import posixpath
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

ASSETS = Path(__file__).parent / "assets"
RUN_STYLES = ("common/common.css", "run/run.css")
_IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def page(
    title: str, body: str, *, styles: Sequence[str] = (), scripts: Sequence[str] = (), data: object = None
) -> str:
    """`body` is HTML, so escape what goes into it. `styles` and `scripts` name files in assets/.

    The scripts find `data` as `pageData`. The page's policy lets no other script run.
    """
    script = "\n".join(_with_imports(scripts, set()))
    return Template(asset("page.html")).substitute(
        title=escape(title),
        body=body,
        style="\n".join(map(asset, ("page.css", *styles))),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        data=json.dumps(data).replace("<", "\\u003c"),
    )


def _with_imports(names: Iterable[str], seen: set[str]) -> Iterator[str]:
    """Each module once, after those that it imports. Joined, they share one scope, so names must differ."""
    for name in names:
        if name not in seen:
            seen.add(name)
            source, folder = asset(name), posixpath.dirname(name)
            imported = [posixpath.normpath(posixpath.join(folder, path)) for path in _IMPORT.findall(source)]
            yield from _with_imports(imported, seen)
            yield _EXPORT.sub("", _IMPORT.sub("", source))


def asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")
