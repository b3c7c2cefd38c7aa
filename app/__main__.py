"""Makes `python -m heterodox` and the frozen binary run the command line."""

import sys

from heterodox.cli import main

if __name__ == "__main__":
    sys.exit(main())
