"""The entry point, which also catches a Ctrl-C that comes while the command line is imported."""

import sys


def main() -> None:
    try:
        from eccsim.cli import app

        app.main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
