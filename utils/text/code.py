"""Tell source code and data from prose, by the look of the lines."""

import re

LEAST_SHARE_OF_CODE = 0.5

_FENCE = re.compile(r"^ {0,3}(?:```|~~~)", re.MULTILINE)
_SAYS_NOTHING = re.compile(  # a comment or a docstring is prose in any language, and "#" may be a heading
    r'"""[\s\S]*?"""' r"|'''[\s\S]*?'''" r"|/\*[\s\S]*?\*/" r"|^[ \t]*(?:#|//|--).*", re.MULTILINE
)
_CODE_LINE = re.compile(
    r"(?:def|class|func|fn|function|import|package|return|const|let|var|raise|assert|echo|export) \S.*[^.!?]$"
    r"|from [\w.]+ import "
    r"|(?:if|elif|else|for|while|try|except|with)\b.*(?::|then|do)$"
    r"|(?:pass|break|continue|return|end|fi|done)$"
    r"|(?:SELECT|FROM|WHERE|JOIN|GROUP BY|ORDER BY|INSERT|UPDATE|CREATE)\b|select .* from \w.*[^.!?]$"
    r"|[\w.\[\]]+ *[-+*/:]?= *\S"  # an assignment
    r"|@?[\w.]+\(.*$"  # a call
    r'|(?:- )?[a-z_][\w.-]*:(?: \S+)?$|"[^"]+" *:'  # a key in YAML or JSON
    r"|[^\\]*[{\[(]$|[}\])]+[,;]?$|[{\[][{\[\"\d].*[}\]]$|\[[\w.]+\]$"  # brackets
    r"|.*[=)\]].*;$"
)
_LONGEST_LINE_READ = 400


def is_code(text: str) -> bool:
    """A document that only holds some code in a fence is prose."""
    if text.startswith("#!"):
        return True
    bare = _SAYS_NOTHING.sub("", text)
    lines = [_ends_of(line.strip()) for line in bare.splitlines() if line.strip()]
    in_code = sum(bool(_CODE_LINE.match(line)) for line in lines)
    return not _FENCE.search(bare) and in_code > LEAST_SHARE_OF_CODE * len(lines)


def _ends_of(line: str) -> str:
    half = _LONGEST_LINE_READ // 2
    return line if len(line) <= _LONGEST_LINE_READ else line[:half] + line[-half:]
