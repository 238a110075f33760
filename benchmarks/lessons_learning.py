"""Does `lessons learn` help a real model, and how does it stand against GEPA? Run it again to resume.

    pip install gepa
    python -m benchmarks.lessons_learning politeness DATA --base-url http://127.0.0.1:8080

DATA is a folder that holds politeness.jsonl (text, rating) or xquad.jsonl (question, answers, passages).
Run it in an empty folder: it starts from the lessons that it finds there, and saves none.
"""

from __future__ import annotations

import argparse
import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import Any

from agents.checks.demands import read_checks
from agents.prompt_files import Prompts
from agents.replies.unwrap import unwrap
from agents.task import Task
from core.settings import Settings
from features.batch.fingerprint import digest
from features.batch.journal import Journal
from features.batch.output import journal_path
from features.compare.judges import Hearing, Judgment, Mark, gold_answers
from features.compare.statistics import compare_pairs, mean
from features.factory import build_model
from features.learning.learn import AFTER, BEFORE, Trial, learn_lessons
from utils.call_log import Call, CallLog
from utils.files import write_atomically, write_json
from utils.providers.base import UnusableReplyError

Json = dict[str, Any]
LONGEST_REQUEST, LONGEST_SENTENCE, MOST_ANSWER_WORDS = 110, 150, 4
MAX_TOKENS, MAX_TOKENS_TO_REFLECT = 16, 300


def politeness(records: list[Json]) -> list[Json]:
    """Short requests from the top and bottom quarters of the ratings, as the corpus defines its classes."""
    records, quarter = sorted(records, key=lambda record: record["rating"]), len(records) // 4
    ask = "Is this message from a Wikipedia talk page polite or impolite? Reply with that word only."
    classes = (
        blind_order(
            {"prompt": f"{ask}\nMessage: {record['text']}", "answers": [label]}
            for record in part
            if len(record["text"]) <= LONGEST_REQUEST
        )
        for label, part in (("impolite", records[:quarter]), ("polite", records[-quarter:]))
    )
    return list(chain.from_iterable(zip(*classes, strict=False)))


def xquad(records: list[Json]) -> list[Json]:
    """Each question with the one sentence that holds its answer. No sentence is used twice."""
    ask = "Answer the question with the shortest phrase from the text."
    rows = {}
    for record in records:
        answer, passage = record["answers"][0], record["passages"][0]["text"]
        holding = [sentence for sentence in re.split(r"(?<=[.!?]) (?=[A-Z])", passage) if answer in sentence]
        is_short = len(answer.split()) <= MOST_ANSWER_WORDS and len("".join(holding)) <= LONGEST_SENTENCE
        if len(holding) == 1 and is_short:
            prompt = f"{ask}\nText: {holding[0]}\nQuestion: {record['question']}"
            rows[holding[0]] = {"prompt": prompt, "answers": record["answers"]}
    return blind_order(iter(rows.values()))


def blind_order(rows: Iterator[Json]) -> list[Json]:
    return sorted(rows, key=lambda row: sha256(row["prompt"].encode()).hexdigest())


def score(text: str, answers: list[str]) -> float:
    """SQuAD's exact match. A label may also stand in a sentence, if the other label does not."""
    labels = {"polite", "impolite"}
    if answers[0] in labels:
        return float(labels.intersection(plain(text)) == set(answers))
    return float(plain(text) in map(plain, answers))


def plain(text: str) -> list[str]:
    return [word for word in re.sub(r"[^\w\s]", "", text.lower()).split() if word not in ("a", "an", "the")]


def judge(hearing: Hearing) -> Judgment:
    return Judgment("exact match", [Mark(score(text, gold_answers(hearing.row))) for text in hearing.texts])


class Gepa:
    """GEPA's own package with its defaults. It starts from our system prompt, and rewrites it."""

    def __init__(self, settings: Settings, journal: Journal) -> None:
        self._answering = build_model(settings)
        self._reflecting = build_model(settings._replace(max_tokens=MAX_TOKENS_TO_REFLECT))
        self._journal = journal
        self._replies: dict[str, Call] = {}
        self.calls = 0

    def reuse(self, ours: Path) -> None:
        """With its first prompt it sends what we sent with no lessons. Those replies count as calls."""
        for line in ours.read_text(encoding="utf-8").splitlines():
            call = json.loads(line).get("value", {})
            if "reply" in call and (key := digest(call["system"], call["prompt"])) not in self._journal:
                self._journal.add(key, call)

    def optimize(self, rows: list[Json], calls: int) -> Json:
        import gepa
        from gepa.adapters.default_adapter.default_adapter import EvaluationResult

        def evaluate(row: Json, text: str) -> EvaluationResult:
            right = score(text, row["answers"])
            verdict = "correct" if right else "incorrect"
            return EvaluationResult(
                right, f"The response is {verdict}. The correct answer is '{row['answers'][0]}'."
            )

        result = gepa.optimize(
            {"system": Prompts().render("generator_system")},
            [row | {"input": row["prompt"]} for row in rows],
            task_lm=lambda messages: self.answer(messages[0]["content"], messages[1]["content"]),
            reflection_lm=lambda prompt: self._ask(self._reflecting, "", prompt).reply,
            evaluator=evaluate,
            stop_callbacks=lambda state: self.calls >= calls or state.i >= calls,
        )
        return {"calls": self.calls, "scores": result.val_aggregate_scores, **result.best_candidate}

    def answer(self, system: str, prompt: str) -> str:
        """As with us, a reply that is cut off is no answer."""
        call = self._ask(self._answering, system, prompt)
        return "" if call.error else unwrap(call.reply, Task(prompt))

    def _ask(self, model: Any, system: str, prompt: str) -> Call:
        """As with us, a request that was made before is not counted again."""
        key = digest(system, prompt)
        if key not in self._journal:
            call_log = CallLog()
            with suppress(UnusableReplyError):
                model.ask(call_log, "gepa", system, prompt)
            self._journal.add(key, call_log.calls[-1].to_dict())
        self.calls += key not in self._replies
        return self._replies.setdefault(key, Call.from_dict(self._journal.values(key)[0]))


def show(trial: Trial) -> None:
    print(trial.to_dict(), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("name", choices=["politeness", "xquad"])
    parser.add_argument("data", type=Path)
    parser.add_argument("--base-url", required=True)
    parser.add_argument("--practice", type=int, default=30, help="rows to learn from")
    parser.add_argument("--test", type=int, default=100, help="rows to test on")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--no-gepa", action="store_true")
    flags = parser.parse_args()
    settings = Settings(mode="api", base_url=flags.base_url, temperature=0, max_tokens=MAX_TOKENS)

    lines = Path(flags.data, f"{flags.name}.jsonl").read_text(encoding="utf-8").splitlines()
    rows = {"politeness": politeness, "xquad": xquad}[flags.name]([json.loads(line) for line in lines])
    rows = [row for row in rows if not read_checks(row["prompt"])]  # so that every arm gets the bare prompt
    if flags.practice + flags.test > len(rows):
        sys.exit(f"There are only {len(rows)} rows.")
    practice, test = rows[-flags.practice :], rows[: flags.test]
    marked = [row | {"split": "practice"} for row in practice] + [row | {"split": "test"} for row in test]
    sheet = Path(settings.output_dir, f"{flags.name}.jsonl")
    write_atomically(sheet, "".join(json.dumps(row) + "\n" for row in marked))

    report, _ = learn_lessons(
        sheet,
        settings,
        rounds=flags.rounds,
        judges=[judge],
        save=False,
        on_trial=show,
    )
    tested = sorted(report["rows"], key=lambda row: row["line"])
    scores = {name: [row["arms"][name]["score"] for row in tested] for name in (BEFORE, AFTER)}
    print(f"lessons learn made {report['learning']['calls']} calls")
    if not flags.no_gepa:
        with Journal(Path(settings.output_dir, f"{flags.name}-gepa.jsonl")) as journal:
            rival = Gepa(settings, journal)
            rival.reuse(journal_path("learn", sheet, settings.output_dir))
            best = report["gepa"] = rival.optimize(practice, report["learning"]["calls"])
            print(f"GEPA made {best['calls']} calls")
            scores["GEPA"] = [score(rival.answer(best["system"], r["prompt"]), r["answers"]) for r in test]
    write_json(Path(settings.output_dir, f"{flags.name}-report.json"), report | {"scores": scores})
    for name, theirs in scores.items():
        print(f"{name}: {mean(theirs):.0%} of {len(theirs)}")
        print(f"  {AFTER} against it: {compare_pairs(scores[AFTER], theirs)}")


if __name__ == "__main__":
    main()
