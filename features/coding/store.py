"""Every run of a repository, in one SQLite file. Each change is a transaction, so a kill loses none."""

from __future__ import annotations

import json
import os
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timezone
from pathlib import Path
from typing import Any, NamedTuple

from features.coding.git import BRANCHES
from features.coding.options import Options
from features.coding.records import NodeStep, Outcome, as_json, read_result
from utils.call_log import Call
from utils.errors import InputError, StorageError
from utils.formats import require_version

FORMAT_VERSION = 1
SCHEMA = f"""
PRAGMA journal_mode = WAL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS format AS SELECT {FORMAT_VERSION} AS format_version;
CREATE TABLE IF NOT EXISTS runs (
    id TEXT PRIMARY KEY, kind TEXT, base TEXT, options TEXT, started TEXT,
    status TEXT, note TEXT, seconds REAL);
CREATE TABLE IF NOT EXISTS requests (run TEXT, text TEXT);
CREATE TABLE IF NOT EXISTS nodes (id TEXT PRIMARY KEY, task TEXT, domain TEXT, state TEXT);
CREATE TABLE IF NOT EXISTS steps (
    node TEXT, number INTEGER, kind TEXT, child TEXT, result TEXT, seconds REAL,
    PRIMARY KEY (node, number));
CREATE TABLE IF NOT EXISTS calls (node TEXT, step INTEGER, cost REAL, tokens INTEGER, call TEXT);
CREATE INDEX IF NOT EXISTS calls_by_node ON calls (node, step, cost, tokens);
COMMIT;
"""


class CodingRun(NamedTuple):
    id: str
    kind: str  # baseline, run or chat
    base: str
    options: Options
    started: str
    status: str = "paused"  # running, paused or finished; a run that was killed still says running
    note: str = ""  # why it paused
    seconds: float = 0.0

    @property
    def branch(self) -> str:
        return f"{BRANCHES}/{self.id}"


class Usage(NamedTuple):
    calls: int
    tokens: int
    cost: float
    unpriced_calls: int


class NodeRow(NamedTuple):
    id: str
    task: str
    domain: Sequence[str]
    state: str
    seconds: float  # of its own steps
    usage: Usage


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "state.db"
        self._lock = threading.RLock()
        folder.mkdir(parents=True, exist_ok=True)
        with self._errors_explained():
            self._db = sqlite3.connect(self.path, timeout=30, check_same_thread=False)
            self._db.execute("PRAGMA synchronous = NORMAL")  # no wait for the disk at every step
            if not self._db.execute("SELECT 1 FROM sqlite_master WHERE name = 'format'").fetchall():
                self._db.executescript(SCHEMA)
            (version,) = self._db.execute("SELECT format_version FROM format").fetchone()
        if version != FORMAT_VERSION:
            self.close()
        require_version(self.path, version, FORMAT_VERSION)

    def close(self) -> None:
        self._db.close()

    def add_run(self, kind: str, base: str, options: Options, task: str = "") -> CodingRun:
        started = datetime.now(timezone.utc).isoformat(timespec="seconds")
        run = CodingRun(os.urandom(4).hex(), kind, base, options, started)
        row = (run.id, kind, base, _json(options), started, run.status, run.note, run.seconds)
        with self._transaction() as db:
            db.execute("INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
            db.execute("INSERT INTO nodes VALUES (?, ?, '[]', 'waiting')", (run.id, task))
            db.executemany("INSERT INTO requests VALUES (?, ?)", [(run.id, task)] if task else [])
        return run

    def update_run(self, run: CodingRun) -> None:
        change = "UPDATE runs SET kind = ?, options = ?, status = ?, note = ?, seconds = ? WHERE id = ?"
        self._query(change, run.kind, _json(run.options), run.status, run.note, round(run.seconds, 3), run.id)

    def runs(self) -> list[CodingRun]:
        """The oldest first."""
        rows = self._query("SELECT * FROM runs ORDER BY rowid")
        with self._errors_explained():
            return [CodingRun(*row)._replace(options=Options(**json.loads(row[3]))) for row in rows]

    def run(self, name: str | None) -> CodingRun:
        """The run whose id starts with `name`, or with no name the latest."""
        runs = self.runs()
        if not runs:
            raise InputError("This repository has no run yet.", "Start one with `code run TASK`.")
        matches = runs[-1:] if name is None else [run for run in runs if run.id.startswith(name)]
        if len(matches) != 1:
            latest = ", ".join(run.id for run in reversed((matches or runs)[-5:]))
            raise InputError(
                f"There is {'more than one' if matches else 'no'} run '{name}'.", f"Try: {latest}."
            )
        return matches[0]

    def add_request(self, run: str, text: str) -> None:
        with self._transaction() as db:
            db.execute("INSERT INTO requests VALUES (?, ?)", (run, text))
            db.execute("UPDATE nodes SET task = ? WHERE id = ? AND task = ''", (text, run))

    def requests(self, run: str) -> list[str]:
        return [
            text for (text,) in self._query("SELECT text FROM requests WHERE run = ? ORDER BY rowid", run)
        ]

    def outcomes(self, run: str) -> list[Outcome]:
        """One for each request that has been answered."""
        return [step.result for step in self.steps(run) if isinstance(step.result, Outcome)]

    def add_node(self, node: str, task: str, domain: Sequence[str]) -> None:
        self._query("INSERT OR IGNORE INTO nodes VALUES (?, ?, ?, 'waiting')", node, task, _json(domain))

    def set_state(self, node: str, state: str) -> None:
        self._query("UPDATE nodes SET state = ? WHERE id = ?", state, node)

    def nodes(self, run: str) -> list[NodeRow]:
        """In the order in which they were made."""
        seconds = "SELECT TOTAL(seconds) FROM steps WHERE node = nodes.id"
        rows = self._query(f"SELECT *, ({seconds}) FROM nodes WHERE id GLOB ? ORDER BY rowid", f"{run}*")
        return [
            NodeRow(node, task, json.loads(domain), state, round(seconds, 3), self._usage(node))
            for node, task, domain, state, seconds in rows
        ]

    def add_step(self, step: NodeStep, state: str) -> None:
        row = (step.node, step.number, step.kind, step.child, _json(step.result), step.seconds)
        with self._transaction() as db:
            db.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)", row)
            db.execute("UPDATE nodes SET state = ? WHERE id = ?", (state, step.node))

    def steps(self, node: str) -> list[NodeStep]:
        rows = self._query("SELECT * FROM steps WHERE node = ? ORDER BY number", node)
        with self._errors_explained():
            return [NodeStep(*row)._replace(result=read_result(row[2], json.loads(row[4]))) for row in rows]

    def add_call(self, node: str, step: int, call: Call) -> None:
        tokens = call.input_tokens + call.output_tokens
        self._query("INSERT INTO calls VALUES (?, ?, ?, ?, ?)", node, step, call.cost, tokens, _json(call))

    def calls(self, node: str, step: int) -> list[Call]:
        rows = self._query("SELECT call FROM calls WHERE node = ? AND step = ? ORDER BY rowid", node, step)
        with self._errors_explained():
            return [Call.from_dict(json.loads(call)) for (call,) in rows]

    def usage(self, run: str) -> Usage:
        return self._usage(f"{run}*")

    def _usage(self, nodes: str) -> Usage:
        totals = "COUNT(*), IFNULL(SUM(tokens), 0), TOTAL(cost), COUNT(*) - COUNT(cost)"
        return Usage(*self._query(f"SELECT {totals} FROM calls WHERE node GLOB ?", nodes)[0])

    def _query(self, statement: str, *values: object) -> list[Any]:
        with self._transaction() as db:
            return db.execute(statement, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._errors_explained(), self._db:
            yield self._db

    @contextmanager
    def _errors_explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, ValueError, TypeError, KeyError) as error:
            raise StorageError(
                f"Cannot use {self.path}: {error}.",
                "Check the free space. If the file is damaged, move it away: the branches do not need it.",
            ) from None


def _json(value: object) -> str:
    return json.dumps(as_json(value))
