"""The entry point. Each worker process imports it again, so it loads nothing until it is run."""

import sys


def main() -> int:
    from bot import cli

    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
