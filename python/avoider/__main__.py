"""The `avoider` command."""

import sys

from . import _native


def main() -> int:
    """Runs the command line, and returns its exit status."""
    return _native.main(["avoider", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
