"""`python -m skirmish`."""

import sys

from skirmish.cli import main

if __name__ == "__main__":
    sys.exit(main())
