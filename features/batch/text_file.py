"""Read a text file of any size a line at a time, however it was saved."""

from __future__ import annotations

import io
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from utils.encoding import Encoding, encodings_of_sample
from utils.errors import InputError
from utils.files import read_bytes

LONGEST_LINE = 50_000_000
SAMPLE_BYTES = 65536


def encoding_of(path: Path) -> Encoding:
    if not path.is_file():
        if not path.exists() or path.is_dir():
            read_bytes(path)  # raises the usual error
        raise InputError(f"{path} is a pipe or a device, so a job could not resume.", "Save it as a file.")
    with open(path, "rb") as file:
        sample = file.read(SAMPLE_BYTES)
    for encoding in encodings_of_sample(sample):
        for codec in [encoding.codec] if encoding.codec not in ("utf-8", "cp1252") else ["utf-8", "cp1252"]:
            with suppress(UnicodeError):
                deque(read_lines(path, encoding._replace(codec=codec)), maxlen=0)
                return encoding._replace(codec=codec)
    raise InputError(f"{path} is not plain text.", "Save it as CSV UTF-8, or as JSON Lines.")


def read_lines(path: Path, encoding: Encoding) -> Iterator[str]:
    with open(path, "rb") as file:
        file.seek(len(encoding.mark))
        with io.TextIOWrapper(file, encoding.codec) as text:
            for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + 1), ""), 1):
                if len(line) > LONGEST_LINE:
                    raise InputError(
                        f"Line {number:,} of {path} is over the limit of {LONGEST_LINE:,} characters.",
                        "Give each row a line of its own.",
                    )
                yield line.removeprefix("\ufeff").removesuffix("\x1a")
