"""Our own time for each model call: python -m benchmarks.model_overhead

The model answers at once, so all that is timed is ours: prompts, checks, parsing, diffs and the history.
"""

from __future__ import annotations

import json
import tempfile
import time
from collections.abc import Callable
from statistics import median

from self_improve import LoopController
from utils.providers.base import ModelRequest, Reply
from utils.search.library import Library

RUNS = 30
TARGET_MILLISECONDS = 10


class InstantModel:
    """Streams a different 300-word note each time, and prefers each draft to the last."""

    name = model = "instant"

    def __init__(self, texts: list[str]) -> None:
        self._texts = texts
        self._drafts = 0

    def complete(self, request: ModelRequest, on_text: Callable[[str], None]) -> Reply:
        if request.schema is None:
            self._drafts += 1
            text = self._texts[self._drafts % len(self._texts)]
            for word in text.split(" "):
                on_text(f"{word} ")
            return Reply(text)
        if "questions" in request.schema["properties"]:
            return Reply('{"questions": ["Is it clear?"]}')
        if "better" in request.schema["properties"]:
            latest = self._texts[self._drafts % len(self._texts)]
            is_second = latest[:80] in request.prompt.rpartition("<draft>")[2]
            return Reply(json.dumps({"better": "B" if is_second else "A"}))
        dimensions = request.schema["properties"]["scores"]["properties"]
        scores = {name: {"reason": "Thin.", "score": (self._drafts - 1) % 4 + 3} for name in dimensions}
        return Reply(json.dumps({"scores": scores, "checklist": {"q1": True}, "findings": []}))


def main() -> int:
    texts = ["\n\n".join(passage.text for passage in note.passages) for note in Library().notes]
    times = []
    with tempfile.TemporaryDirectory() as folder:
        loop = LoopController("api", model=InstantModel(texts), output_dir=folder)
        for _ in range(RUNS):
            start = time.process_time()
            calls = loop.run("Explain it in at most 400 words.").task.call_log.calls
            times.append((time.process_time() - start) * 1000 / len(calls))
    print(
        f"{median(times):.1f} ms a call, in runs of {len(calls)} calls (target: under {TARGET_MILLISECONDS})"
    )
    return int(median(times) >= TARGET_MILLISECONDS)


if __name__ == "__main__":
    raise SystemExit(main())
