"""The installed `opwright` command. Each module of this package is one subcommand.

A module has `register(subparsers)`, which adds its parser, and `run(args)`, which returns the exit status.
"""

import argparse
import importlib
import pkgutil
import sys
from collections.abc import Sequence

from opwright import __version__
from opwright.errors import Error
from opwright.terminal import attended

_INTERRUPTED = 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="opwright", description="Write, test and submit Ascend C operators.")
    parser.add_argument("--version", action="version", version=f"opwright {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for found in pkgutil.iter_modules(__path__):
        module = importlib.import_module(f"{__name__}.{found.name}")
        earlier = set(subparsers.choices)
        module.register(subparsers)
        for name in set(subparsers.choices) - earlier:
            subparsers.choices[name].set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    try:
        with attended():
            return int(args.run(args))
    except Error as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
