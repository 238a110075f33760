"""Start here: python main.py --demo"""

import sys

from cli.start_up import loading

with loading():
    from cli.app import main

if __name__ == "__main__":
    sys.exit(main())
