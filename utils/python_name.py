"""What to type to start Python here: macOS and many Linuxes have no `python`."""

import os
from shutil import which

PYTHON = "python" if which("python") else "py" if os.name == "nt" else "python3"
