"""Lets `python -m canary` stand in for the `canary` command."""

from canary.cli import main

if __name__ == "__main__":
    main()
