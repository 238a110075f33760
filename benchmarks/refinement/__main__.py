"""Does refinement help a real model? Run one experiment, or run it again to resume.

    python -m benchmarks.refinement humaneval DATA --base-url http://127.0.0.1:8080

DATA is a folder that holds humaneval.jsonl, ifeval.jsonl or jfleg.jsonl. Each module names its fields.
"""

from __future__ import annotations

import argparse
import json
from hashlib import sha256
from pathlib import Path

from benchmarks.refinement import humaneval, ifeval, jfleg
from cli.configuration import chosen_settings
from cli.options import EVERY_GROUP, add_options
from cli.terminal.comparison import show_comparison
from cli.terminal.progress import following
from core.settings import Settings
from features.compare.comparison import run_comparison
from utils.files import write_atomically, write_json
from utils.logger import Console

EXPERIMENTS = {"humaneval": humaneval, "ifeval": ifeval, "jfleg": jfleg}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("name", choices=EXPERIMENTS)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rows", type=int, default=60)
    parser.add_argument("--skip", type=int, default=0, help="to tune on other rows than those reported")
    parser.add_argument("--workers", type=int, default=1)
    add_options(parser, EVERY_GROUP)
    flags = parser.parse_args()
    module = EXPERIMENTS[flags.name]
    settings = Settings(**{"mode": "api"} | module.SETTINGS | chosen_settings(flags))

    lines = Path(flags.data, f"{flags.name}.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [row for row in map(module.row_of, map(json.loads, lines)) if row]
    rows.sort(
        key=lambda row: sha256(row.get("draft", row["prompt"]).encode()).hexdigest()
    )  # blind to results
    sheet = Path(settings.output_dir, f"{flags.name}.jsonl")
    write_atomically(sheet, "".join(json.dumps(row) + "\n" for row in rows[flags.skip :][: flags.rows]))

    with following() as progress:
        report, _ = run_comparison(
            sheet,
            settings,
            module.EXPERIMENT,
            judges=[module.judge],
            workers=flags.workers,
            on_progress=progress,
        )
    write_json(Path(settings.output_dir, f"{flags.name}-report.json"), report)
    show_comparison(Console(), report)
    if module is jfleg:
        print(*jfleg.summary(report, rows), sep="\n")


if __name__ == "__main__":
    main()
