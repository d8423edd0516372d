"""The `canary` command. Each verb is imported only when it is used, which keeps the idle hook quick."""

import atexit
import gc
import importlib
import signal
import sys
import traceback
from typing import NoReturn

import click

from canary import __version__
from canary.system.errors import Exit, UsageError
from canary.system.text import printable

VERBS = (
    "demo",
    "init",
    "generate",
    "rotate",
    "run",
    "compare",
    "hook",
    "accept",
    "show",
    "add",
    "pin",
    "strike",
    "templates",
    "history",
    "export",
)
_INTERRUPTED = 128 + signal.SIGINT
_ALLOCATIONS_PER_COLLECTION = 50_000  # At the default of 700, a short run spends a tenth of its time collecting.


class _Verbs(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(VERBS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in VERBS:
            return None
        command: click.Command = importlib.import_module(f"canary.cli.{cmd_name}").command
        return command


@click.group(cls=_Verbs, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="canary")
def canary() -> None:
    """Did this change to the prompt or the model make our AI code reviewer worse?

    \b
    Examples:
      canary demo                  see it work, with no key or network
      canary init                  guard this repository
      canary compare origin/main   is the working tree's reviewer worse?

    Exit codes: 0 pass, 1 the reviewer failed, 2 usage or configuration, 3 inconclusive.
    """


def main() -> NoReturn:
    """Run a verb. One that judges a reviewer returns its `Exit`."""
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    atexit.register(gc.freeze)  # Python would otherwise collect every module on its way out.
    # As exceptions, these signals unwind the context managers that own scratch trees and child processes.
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, lambda number, _: sys.exit(128 + number))
    try:
        sys.exit(int(canary.main(prog_name="canary", standalone_mode=False) or Exit.PASS))
    except click.Abort:
        sys.exit(_INTERRUPTED)
    except click.ClickException as error:
        error.show()
    except (UsageError, OSError) as error:
        click.echo(printable(str(error)), err=True)
    except Exception:  # Python's own status for a crash is 1, which would blame the reviewer.
        click.echo(printable(traceback.format_exc()), err=True)
    sys.exit(Exit.USAGE)
