"""`python -m gofish_rules`."""

import sys

from gofish_rules._cli.main import main

if __name__ == "__main__":
    sys.exit(main())
