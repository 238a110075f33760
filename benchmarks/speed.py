"""Speed, side by side in one run: python -m benchmarks.speed [--prose FILE] [--harper FOLDER] [SECTION ...]

The peers must be installed: pip install proselint dspy gepa; npm install harper.js. Needs Linux or macOS.
"""

from __future__ import annotations

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, cycle
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parent.parent
PYTHON = sys.executable
OURS = [PYTHON, str(ROOT / "main.py")]
PROSELINT = [PYTHON, "-m", "proselint", "check"]
BARE_START = [PYTHON, "-c", "import argparse,json,re,dataclasses,pathlib,sqlite3"]
SIGNS_OF_A_CRASH = ("Traceback", "No module", "ERR_MODULE")
Command = Sequence[str]


class Bench:
    def __init__(self, folder: Path, prose: str, harper: Path) -> None:
        self.folder, self.harper = folder, harper
        self._paragraphs = [paragraph for paragraph in prose.split("\n\n") if paragraph.strip()]
        dropped = ("ANTHROPIC_", "OPENAI_", "SELF_IMPROVE_", "PYTHONDONTWRITE", "PYTHONUNBUFFERED")
        self._env = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
        self._env |= {"PYTHONPATH": str(ROOT)}
        self._env["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"  # or DSPy fetches a price list

    def prose(self, words: int) -> str:
        sizes = accumulate(len(paragraph.split()) for paragraph in cycle(self._paragraphs))
        count = next(number for number, size in enumerate(sizes, 1) if size >= words)
        return "\n\n".join(self._paragraphs[n % len(self._paragraphs)] for n in range(count))

    def file(self, name: str, text: str) -> str:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return str(path)

    def run(self, command: Command) -> tuple[float, float]:
        """Processor seconds and peak megabytes of a process, started in an empty folder with no cache."""
        with tempfile.TemporaryDirectory() as cwd, tempfile.TemporaryFile() as errors:
            env = self._env | {"XDG_CACHE_HOME": str(Path(cwd, "cache"))}
            process = subprocess.Popen(command, cwd=cwd, env=env, stdout=subprocess.DEVNULL, stderr=errors)
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            errors.seek(0)
            complaint = errors.read().decode(errors="replace")
        if process.returncode not in (0, 1) or any(sign in complaint for sign in SIGNS_OF_A_CRASH):
            raise SystemExit(f"{' '.join(command)} failed:\n{complaint}")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return usage.ru_utime + usage.ru_stime, megabytes

    def fastest(self, *commands: Command, repeats: int = 3) -> list[float]:
        """The commands take turns, so that a busy moment is hard on all of them."""
        rounds = [[self.run(command)[0] for command in commands] for _ in range(repeats)]
        return [min(times) for times in zip(*rounds, strict=True)]


def row(work: str, ours: float, theirs: float, most: float) -> str:
    verdict = "ok   " if ours / theirs <= most else "SHORT"
    return (
        f"{verdict} {work}: {ours:.3f} s / {theirs:.3f} s = {ours / theirs:.2f} (target: at most {most:.2f})"
    )


def demo(bench: Bench) -> Iterator[str]:
    ours, bare = bench.fastest([*OURS, "--demo"], BARE_START, repeats=10)
    yield row("demo / bare imports", ours, bare, 3.5)
    megabytes = bench.run([*OURS, "--demo"])[1]
    yield f"{'ok   ' if megabytes < 40 else 'SHORT'} demo memory: {megabytes:.0f} MB (target: under 40)"


def score(bench: Bench) -> Iterator[str]:
    manual = Bench(bench.folder, _pythons_own_manual(), bench.harper)
    for name, text, most in (
        ("100,000 words", bench.prose(100_000), 1 / 3),
        ("100,000 words of Python's manual", manual.prose(100_000), 1 / 1.5),
    ):
        path = bench.file("prose.md", text)
        ours, theirs = bench.fastest([*OURS, "score", path], [*PROSELINT, path])
        yield row(f"score / proselint, {name}", ours, theirs, most)


def harper(bench: Bench) -> Iterator[str]:
    path = bench.file("prose.md", bench.prose(20_000))
    peer = ["node", str(ROOT / "benchmarks/peers/with_harper.mjs"), str(bench.harper), path]
    ours, theirs = bench.fastest([*OURS, "score", path], peer, repeats=2)
    yield row("score / harper.js, 20,000 words", ours, theirs, 1 / 10)


def typing(bench: Bench) -> Iterator[str]:
    """A running critic is given one new text after another."""
    from self_improve import CriticAgent

    critic, words, times = CriticAgent(), bench.prose(9300).split(" "), []
    for start in range(0, 9000, 300):
        before = time.process_time()
        critic.evaluate(" ".join(words[start : start + 300]), "")
        times.append(1000 * (time.process_time() - before))
    slowest = max(times[1:])
    verdict = "ok   " if slowest < 50 else "SHORT"
    yield f"{verdict} 300 new words: median {median(times):.0f} ms, slowest {slowest:.0f} (target: under 50)"
    yield f"      the first, which opens the lexicon: {times[0]:.0f} ms"


def misspelled(text: str) -> str:
    """With a random letter put into every word."""
    chance = random.Random(0)
    cuts = ((word, chance.randrange(len(word) + 1)) for word in text.split(" "))
    return " ".join(word[:cut] + chance.choice("etaoinsrl") + word[cut:] for word, cut in cuts)


def growth(bench: Bench) -> Iterator[str]:
    def refine(text: Callable[[int], str]) -> Callable[[int], Command]:
        return lambda size: [*OURS, "--quiet", "--draft", bench.file(f"draft-{size}.md", text(size))]

    def run_of(mark: str) -> Callable[[int], Command]:
        return refine(lambda size: "We met in order to talk. " + mark * (50_000 * size))

    def sources(size: int) -> Command:
        for number, text in enumerate(bench.prose(20_000 * size).split("\n\n")):
            bench.file(f"notes-{size}/{number}.md", text)
        return [
            *OURS,
            "What was the first name?",
            "--quiet",
            "--sources",
            str(bench.folder / f"notes-{size}"),
        ]

    def rows(size: int) -> Command:
        lines = "".join(f"What is {number} times 17?\n" for number in range(300 * size))
        return [*OURS, "batch", bench.file(f"rows-{size}.txt", lines), "--workers", "1"]

    works = {
        "prose": refine(lambda size: bench.prose(10_000 * size)),
        "one long line": refine(lambda size: " ".join(bench.prose(10_000 * size).split())),
        "every word misspelled": refine(lambda size: misspelled(bench.prose(2000 * size))),
        **{f"a run of {mark}": run_of(mark) for mark in "*[\"'."},
        "sources": sources,
        "rows": rows,
    }
    for name, command in works.items():
        large, small = bench.fastest(command(10), command(1), repeats=2)
        yield row(f"ten times / once, {name}", large, small, 12)


def peers(bench: Bench) -> Iterator[str]:
    programs = ([PYTHON, "-m", f"benchmarks.peers.{name}"] for name in ("ours", "with_dspy", "with_gepa"))
    ours, dspy, gepa = bench.fastest(*programs, repeats=5)
    yield row("three scripted rounds / DSPy Refine", ours, dspy, 1)
    yield row("three scripted rounds / GEPA", ours, gepa, 1)


SECTIONS = {section.__name__: section for section in (demo, score, harper, typing, growth, peers)}


def _pythons_own_manual() -> str:
    """With each paragraph of prose on one line, as an editor would save it."""
    from pydoc_data.topics import topics

    paragraphs = "\n\n".join(topics.values()).split("\n\n")
    return "\n\n".join(each if each.startswith(" ") else " ".join(each.split()) for each in paragraphs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"some of {', '.join(SECTIONS)}")
    parser.add_argument("--prose", type=Path, help="real prose to use (default: Python's language reference)")
    parser.add_argument("--harper", type=Path, default=Path("node_modules/harper.js"), help="its package")
    flags = parser.parse_args()
    prose = flags.prose.read_text(encoding="utf-8") if flags.prose else _pythons_own_manual()
    is_short = False
    with tempfile.TemporaryDirectory() as folder:
        for name in flags.sections or SECTIONS:
            for line in SECTIONS[name](Bench(Path(folder), prose, flags.harper.resolve())):
                print(line, flush=True)
                is_short |= line.startswith("SHORT")
    return int(is_short)


if __name__ == "__main__":
    sys.exit(main())
