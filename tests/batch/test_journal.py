import shutil
from pathlib import Path

import pytest

from features.batch.journal import Journal
from tests.support.cli import ROOT
from utils.call_log import Call
from utils.errors import InputError, StorageError


def test_a_journal_torn_at_any_byte_keeps_its_whole_lines_and_takes_more():
    with Journal("whole") as journal:
        journal.add("a", {"text": "é\n"})
        journal.add("a", 2)
    data = Path("whole").read_bytes()
    for size in range(len(data) + 1):
        Path("torn").write_bytes(data[:size])
        with Journal("torn") as journal:
            journal.add("a", "new")
        with Journal("torn") as journal:
            whole = max(0, data[:size].count(b"\n") - 1)
            assert journal.values("a") == [*[{"text": "é\n"}, 2][:whole], "new"]


def test_a_damaged_line_costs_only_itself():
    Path("j").write_bytes(b'{"format_version": 1}\n\0\xff\n[]\n{"key": "b"}\n{"key": "a", "value": 1}\n')
    with Journal("j") as journal:
        assert journal.values("a") == [1] and "b" not in journal


def test_another_version_is_refused_and_left_alone_unless_restarted():
    Path("j").write_text(text := '{"format_version": 2}\n{"key": "a", "value": 1}\n')
    with pytest.raises(InputError, match="format_version 2"):
        Journal("j")
    assert Path("j").read_text() == text
    with Journal("j", restart=True) as journal:
        assert "a" not in journal


def test_it_cannot_be_opened_twice_at_once():
    with Journal("j"), pytest.raises(InputError, match="already running"):
        Journal("j", restart=True)
    Journal("j").close()


def test_a_folder_that_cannot_be_made_is_a_storage_error():
    Path("file").touch()
    with pytest.raises(StorageError, match="Cannot write the journal"):
        Journal("file/j")


def test_the_frozen_journal_opens():
    with Journal(shutil.copy(ROOT / "tests/frozen/journal-v1.jsonl", "j")) as journal:
        (call,) = journal.values("aba410400fc19d306cfef605f08e5b0a")
        (outcome,) = journal.values("85515a4441c228ab29f4504700b8b368")
    assert Call.from_dict(call).reply == outcome["final_response"] == "Shorter days stop chlorophyll."
