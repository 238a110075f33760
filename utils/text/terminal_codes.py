"""What a program's output would look like on a terminal, as plain text."""

import re

_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[()][0-~]|[78=>])")
_RUBBING_OUT = re.compile(r"\x1b\[(\d{1,4})D\x1b\[0?K")  # a program that wraps lines takes back half a word
_CLEARING = re.compile(r"\x1b\[1?G\x1b\[[02]?K|\x1b\[2K|\r\x1b\[0?K")  # as under a spinner


def without_terminal_codes(output: str) -> str:
    if "\x1b" not in output:
        return output
    return "\n".join(map(_as_shown, output.split("\n")))


def _as_shown(line: str) -> str:
    first, *rest = _RUBBING_OUT.split(_CLEARING.split(line)[-1])
    shown = list(_CODE.sub("", first))
    for count, text in zip(rest[::2], rest[1::2], strict=True):
        shown[max(0, len(shown) - int(count)) :] = _CODE.sub("", text)
    return "".join(shown)
