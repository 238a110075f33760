"""Print every edit that rule mode makes to some documents, in its context, to be read for harm.

python -m benchmarks.edits FILE...
"""

import sys

from self_improve import LoopController
from utils.files import read_text

CONTEXT = 70  # characters on each side


def main(paths: list[str]) -> None:
    loop, words, edits = LoopController(), 0, 0
    for path in paths:
        text = read_text(path)
        words += len(text.split())
        for attempt in loop.run(draft=text).attempts:
            if attempt.accepted:
                for edit in attempt.draft.changes:
                    edits += 1
                    start, end = edit.start, edit.end
                    change = f"⟦{text[start:end]}→{edit.replacement}⟧"
                    shown = text[max(0, start - CONTEXT) : start] + change + text[end : end + CONTEXT]
                    print(edits, path, edit.rule, shown.replace("\n", "¶"))
                text = attempt.draft.text
    print(f"{edits} edits in {words:,} words")


if __name__ == "__main__":
    main(sys.argv[1:])
