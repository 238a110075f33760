"""Run the tests on a fresh machine: python run_tests.py [pytest arguments]

It uses the active virtual environment, or else makes one in .venv, and installs what the tests need.
The tests run on every core. Add -n 0 to run them one at a time.
"""

from __future__ import annotations

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ON_EVERY_CORE = ("--numprocesses", "auto", "--maxprocesses", "8", "--dist", "loadfile")


def interpreter() -> Path:
    if sys.prefix != sys.base_prefix:
        return Path(sys.executable)
    python = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        venv.create(ROOT / ".venv", with_pip=True)
    return python


def main() -> int:
    python = interpreter()
    install = ("install", "--quiet", "--no-compile", "--disable-pip-version-check")
    failed = subprocess.call([python, "-m", "pip", *install, "-r", ROOT / "tests/requirements.txt"])
    return failed or subprocess.call([python, "-m", "pytest", *ON_EVERY_CORE, *sys.argv[1:]], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
