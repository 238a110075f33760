"""Does refinement help a real model to follow instructions? First draft, loop and best of N on IFEval.

    python -m benchmarks.refinement_experiment IFEVAL.jsonl --base-url http://127.0.0.1:8080 \\
        --temperature 0.7 --max-tokens 300 --critic rule

Each line of the file has `prompt`, `kinds` (IFEval's instruction ids) and `arguments` (their kwargs).
The judge sees those gold arguments. The loop sees only the prompt. Run it again to resume.
"""

from __future__ import annotations

import argparse
import json
from hashlib import sha256
from pathlib import Path

from benchmarks.ifeval_judge import JUDGES, Row
from cli.configuration import read_settings
from cli.options import EVERY_GROUP, add_options
from cli.terminal.comparison import show_comparison
from cli.terminal.progress import following
from core.inputs import read_request
from features.compare.comparison import run_comparison
from features.compare.judges import Hearing, Judgment, Mark
from utils.files import write_atomically, write_json
from utils.logger import Console

MOST_WORDS_ASKED = 150
MOST_SENTENCES_ASKED = 10


def is_eligible(row: Row) -> bool:
    """Code can judge it, a short reply can satisfy it, and the model writes its first draft."""
    least = [gold for gold in row["arguments"] if gold.get("relation") == "at least"]
    return (
        all(kind in JUDGES for kind in row["kinds"])
        and all(gold.get("num_words", 0) <= MOST_WORDS_ASKED for gold in least)
        and all(gold.get("num_sentences", 0) <= MOST_SENTENCES_ASKED for gold in least)
        and read_request(row["prompt"], None)[1] is None
    )


def chosen_rows(path: Path, skip: int, count: int) -> list[Row]:
    """In the order of the SHA-256 of the prompt, which owes nothing to any result."""
    rows = filter(is_eligible, map(json.loads, path.read_text(encoding="utf-8").splitlines()))
    ordered = sorted(rows, key=lambda row: sha256(row["prompt"].encode()).hexdigest())
    return [{name: row[name] for name in ("prompt", "kinds", "arguments")} for row in ordered[skip:][:count]]


def by_gold_arguments(hearing: Hearing) -> Judgment:
    """IFEval's strict measure: a response is right only if it follows every instruction."""
    instructions = list(zip(hearing.row.get("kinds"), hearing.row.get("arguments"), strict=True))
    followed = ([JUDGES[kind](text, gold) for kind, gold in instructions] for text in hearing.texts)
    return Judgment("IFEval's gold arguments", [Mark(float(all(each))) for each in followed])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--rows", type=int, default=100)
    parser.add_argument("--skip", type=int, default=0, help="to tune on other rows than those reported")
    parser.add_argument("--workers", type=int, default=1)
    add_options(parser, EVERY_GROUP)
    flags = parser.parse_args()
    settings = read_settings(flags)._replace(mode="api")
    prompts = Path(settings.output_dir, "ifeval-prompts.jsonl")
    rows = chosen_rows(flags.file, flags.skip, flags.rows)
    write_atomically(prompts, "".join(json.dumps(row) + "\n" for row in rows))
    with following() as progress:
        report, _ = run_comparison(
            prompts, settings, judges=[by_gold_arguments], workers=flags.workers, on_progress=progress
        )
    write_json(Path(settings.output_dir, "ifeval-report.json"), report)
    show_comparison(Console(), report)


if __name__ == "__main__":
    main()
