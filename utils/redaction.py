"""Keep keys out of whatever is shown, stored or sent."""

from __future__ import annotations

from collections.abc import Sequence

SHORTEST_SECRET = 8  # anything shorter is a placeholder, such as "none", and may be an ordinary word


def redact(text: str, secrets: Sequence[str]) -> str:
    """Hide the secrets, and replace half characters, which can be neither sent nor saved."""
    for secret in secrets:
        text = text.replace(secret, "[redacted]")
    return text.encode("utf-8", "replace").decode("utf-8")
