"""Print documents from the command line."""

import argparse
import sys
from pathlib import Path

from spooler import printers, storage, tickets
from spooler.backlog import Backlog
from spooler.errors import SpoolError
from spooler.quotas import Quotas
from spooler.service import Service


def main():
    parser = argparse.ArgumentParser(prog="spooler", description=__doc__)
    parser.add_argument("documents", nargs="+", type=Path)
    parser.add_argument("--printer", action="append", required=True, metavar="HOST:PORT")
    parser.add_argument("--user", required=True)
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--log", type=Path, default=Path("pages.log"))
    args = parser.parse_args()

    service = Service(Backlog(), Quotas(500), printers.Fleet(args.printer), args.log)
    ticket = tickets.parse_ticket("\n".join(args.option))
    for document in args.documents:
        text = storage.read_document(document, 1_000_000)
        if text is None:
            raise SpoolError(f"{document} is not plain text")
        service.submit(args.user, text, ticket)
    printed, errors = service.drain(len(args.documents))
    print(f"printed {len(printed)} of {len(args.documents)}")
    for error in errors:
        print(error, file=sys.stderr)
    return 1 if errors else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (SpoolError, OSError) as error:
        sys.exit(f"spooler: {error}")
