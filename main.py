"""Start here: python main.py --demo"""

import sys

if sys.version_info < (3, 10):  # noqa: UP036  # before any import, in syntax that every Python reads
    found = ".".join(map(str, sys.version_info[:2]))
    sys.stderr.write("error: This program needs Python 3.10 or later, and this is " + found + ".\n")
    sys.stderr.write("Install a newer one from https://www.python.org/downloads/\n")
    sys.exit(2)

from cli.start_up import loading

with loading():
    from cli.app import main

if __name__ == "__main__":
    sys.exit(main())
