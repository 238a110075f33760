"""Read files within limits, and write them so that a crash never leaves half of one."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from utils.encoding import decode
from utils.errors import InputError, StorageError
from utils.parsing import MAX_NESTING, load_json

MAX_FILE_BYTES = 50_000_000
MAX_TOML_BYTES = 1_000_000


def read_bytes(path: str | Path, what: str = "file", limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with open(path, "rb") as file:
            size = os.fstat(file.fileno()).st_size  # 0 for a pipe or a device
            too_big = size > limit
            data = b"" if too_big else file.read((size or limit) + 1)
    except FileNotFoundError:
        raise InputError(f"The {what} {path} does not exist.", "Check the path.") from None
    except (OSError, ValueError) as error:
        cause = "it is a folder" if os.path.isdir(path) else getattr(error, "strerror", error)
        raise InputError(f"Cannot read the {what} {path}: {cause}.", "Name a readable file.") from None
    if too_big or len(data) > limit:
        raise InputError(f"The {what} {path} is over the limit of {limit / 1e6:g} MB.", "Split it up.")
    return data


def read_text(path: str | Path, what: str = "file", limit: int = MAX_FILE_BYTES) -> str:
    return decode(read_bytes(path, what, limit), f"The {what} {path}")[0]


def read_json(path: str | Path, what: str = "file") -> Any:
    text = read_text(path, what)
    try:
        return load_json(text)
    except ValueError as error:
        raise InputError(f"The {what} {path} is not valid JSON: {error}.") from None


def read_toml(path: str | Path, what: str = "file", limit: int = MAX_TOML_BYTES) -> dict[str, Any]:
    from utils.parsing import load_toml

    text = read_text(path, what, limit)
    try:
        return load_toml(text)
    except ImportError:
        raise InputError(f"Python 3.10 needs a package to read {path}.", "Run: pip install tomli") from None
    except ValueError as error:
        raise InputError(f"The {what} {path} is not valid TOML: {error}.") from None


def walk(
    root: str | Path, on_error: Callable[[OSError], object] = lambda _: None
) -> Iterator[tuple[str, list[str], list[str]]]:
    """Like os.walk, but a folder that is nested past the limit counts as one that cannot be read."""
    deepest = os.path.join(root, "").count(os.sep) + MAX_NESTING
    for folder, subfolders, names in os.walk(root, onerror=on_error):
        yield folder, subfolders, names
        while subfolders and folder.count(os.sep) + 1 >= deepest:
            on_error(_too_deep(os.path.join(folder, subfolders.pop())))


def make_folder(path: Path) -> None:
    if len(path.parts) > MAX_NESTING:
        raise _too_deep(str(path))
    path.mkdir(parents=True, exist_ok=True)


def _too_deep(folder: str) -> OSError:
    return OSError(0, f"it is nested over the limit of {MAX_NESTING} folders", folder)


def write_atomically(path: str | Path, content: str | bytes, *, durable: bool = False) -> None:
    """Readers see the old file or the new one, never a mix. Text is written as UTF-8.

    `durable` holds to that through a power cut too. It waits for the disk, so it is for the user's own files.
    """
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.partial")
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            Path(path).write_bytes(data)  # a device or a pipe must not be replaced by a file
            return
        make_folder(target.parent)
        with partial.open("wb") as file:
            file.write(data)
            if durable:
                flush_to_disk(file)
        with suppress(OSError):
            partial.chmod(target.stat().st_mode)
        os.replace(partial, target)
    except OSError as error:
        cause = (
            "a file stands where its folder should be"
            if isinstance(error, FileExistsError)
            else error.strerror
        )
        raise StorageError(f"Cannot write {path}: {cause}.", "Check the folder and its free space.") from None
    finally:
        with suppress(OSError):
            partial.unlink()


def flush_to_disk(file: IO[Any]) -> None:
    file.flush()
    os.fsync(file.fileno())


def write_json(path: str | Path, value: object, *, durable: bool = False) -> None:
    write_atomically(path, json.dumps(value, indent=2, ensure_ascii=False) + "\n", durable=durable)
